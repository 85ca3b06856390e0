"""Where a conversation comes to rest when several things arrive together."""

import pytest

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# Each batch arrives within one frame, ten seconds after the last. Gives the first line of what is at the top.
PLAY = """async (batches) => {
  const { Timeline } = await import("/static/cards/timeline.js");
  const root = document.body.appendChild(document.createElement("div"));
  root.style.cssText = "position: fixed; top: 0; height: 400px; overflow: auto";
  const timeline = new Timeline(root, { get: async () => ({ events: [] }), socket: () => ({}) }, 1, { me: "customer" });
  await timeline.feed.ready;
  for (const [index, batch] of batches.entries()) {
    for (const event of batch) {
      timeline.add({ author: "assistant", created_at: new Date(index * 10000).toISOString(), ...event });
      root.scrollHeight; // as focusing a card does, this lays the page out between two events
    }
    for (let frames = 3; frames--; ) await new Promise(requestAnimationFrame);
  }
  return [...root.children].find((node) => node.getBoundingClientRect().bottom > 12).innerText.split("\\n")[0];
}"""


def words(text):
    return {"kind": "message", "html": f"<p>{text}</p>"}


def card(name, lines):
    return {"kind": "card", "card": {"id": name, "type": "quote", "html": f"<div>{name}{'<p>…</p>' * lines}</div>"}}


def at_the_top(page, desk, *batches):
    page.goto(desk.url)
    return page.evaluate(PLAY, list(batches))


def test_the_news_of_a_cancellation_is_read_before_its_alternatives(page, desk):
    news = [words("It is cancelled."), words("Here are other flights."), card("Flights", 60)]

    assert at_the_top(page, desk, [words("You are booked.")], news) == "It is cancelled."


def test_a_confirmation_comes_into_view_though_its_quote_shrinks(page, desk):
    quoted = [[words("Hello.")], [card("Quote", 50)], [words("Shall I?")]]
    approved = [[card("Quote", 45)], [words("You are booked."), card("Booking", 60)]]

    assert at_the_top(page, desk, *quoted, *approved) == "You are booked."
