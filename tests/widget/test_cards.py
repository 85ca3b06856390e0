import re
from html import unescape
from uuid import uuid4

import pytest
from django.utils import translation

from agents.cases.cards import Draft
from agents.cases.models import Author, Event
from tests.support.sample_cards import actions, samples, usd
from tripdesk.widget import rendering

SCRIPT = '"><script>alert(1)</script>'


def drawn(draft, as_staff=False):
    return rendering.card({"id": uuid4(), **draft.model_dump(mode="json")}, as_staff=as_staff)


def read(draft):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", drawn(draft))).split())


def with_data(draft, **data):
    return draft.model_copy(update={"data": draft.data | data})


@pytest.mark.parametrize("draft", samples(SCRIPT).values(), ids=lambda draft: draft.type)
def test_every_card_is_drawn_with_script_kept_as_text(draft):
    html = drawn(draft, as_staff=True)
    assert "data-broken" not in html and "<script" not in html
    assert all(html.count(f'data-action="{action.name}"') for action in draft.actions)


def test_a_flight_reads_as_on_a_travel_site():
    text = read(samples()["options"])
    for words in ("Sandbox", "United Airlines", "19:05 SFO 7h 30m 1 stop · DEN 05:35 +1 JFK", "1h 15m to connect"):
        assert words in text
    for words in ("1 checked bag", "Refundable, $50.00 fee", "Needs approval", "$1,234.50", "3 nights", "Second class"):
        assert words in text


def test_a_card_is_drawn_in_chinese():
    with translation.override("zh-hans"):
        text = read(samples()["options"])
    for words in ("3月7日", "7小时 30分", "中转", "二等座", "US$1,234.50"):
        assert words in text


def test_unknown_refund_terms_are_not_shown_as_a_no():
    text = read(with_data(samples()["quote"], terms={"fare_name": "Saver"}))
    assert "Refund terms not stated" in text and "Non-refundable" not in text


def test_the_operating_carrier_and_money_due_at_the_hotel_are_disclosed():
    quote = with_data(samples()["quote"], terms={"due_at_property": usd("35")})
    quote.data["product"]["legs"][0]["segments"][0]["operated_by"] = "SkyWest"
    assert "Operated by SkyWest" in read(quote) and "Plus $35.00 to pay at the hotel" in read(quote)


def test_a_negative_total_reads_as_a_refund():
    assert "Refund to you $80.00" in read(with_data(samples()["quote"], total=usd("-80"), previous_total=None))


@pytest.mark.parametrize(
    ("total", "previous", "shown"),
    [
        ("0", None, "Total $0.00"),
        ("-80", "-90", "Refund to you $90.00 $80.00"),
        ("-80", "0", "Refund to you $0.00 $80.00"),
        ("-80", "20", "Refund to you $80.00"),
        ("20", "-80", "Total -$80.00 $20.00"),
    ],
)
def test_a_total_is_shown_at_zero_and_an_earlier_charge_never_reads_as_a_refund(total, previous, shown):
    assert shown in read(with_data(samples()["quote"], total=usd(total), previous_total=previous and usd(previous)))


def test_only_staff_are_asked_how_the_customer_agreed():
    quote = samples()["quote"]
    assert "consent_channel" in drawn(quote, as_staff=True) and "consent_channel" not in drawn(quote)


def test_a_number_field_takes_a_fraction_such_as_hours_late():
    assert re.search(r'<input type="number"[^>]* step="any"', drawn(samples()["ask"]))


def test_answers_are_shown_in_words():
    values = {"cabin": "premium_economy", "date": "2031-03-07", "flag": False, "money": usd("400")}
    text = read(with_data(samples()["ask"], values=values).model_copy(update={"actions": ()}))
    assert text == "Date Fri 7 Mar Money $400.00 Cabin Premium economy Flag No"


def test_a_card_that_cannot_be_drawn_offers_nothing_to_approve():
    html = drawn(Draft(type="quote", data={"total": "lots"}, actions=actions("approve")))
    assert "could not be shown" in html and "<button" not in html


def test_a_link_that_would_run_script_is_left_out():
    assert "<a" not in drawn(Draft(type="action", data={"links": [{"label": "Go", "url": " JavaScript:alert(1)"}]}))


@pytest.mark.parametrize(
    "text", [SCRIPT, "<img src=x onerror=a>", "[a](javascript:alert(1))", "![a](https://example.com/track.png)"]
)
def test_markdown_carries_no_script_and_loads_nothing(text):
    assert not re.search(r'<script|<img|href="javascript', rendering.markdown(text))


def test_markdown_keeps_emphasis_lists_and_links():
    html = rendering.markdown("**Gate 4**\n- see https://example.com/a")
    assert "<strong>Gate 4</strong>" in html and "<li>" in html and 'href="https://example.com/a"' in html


def test_a_link_ends_where_the_chinese_sentence_goes_on():
    html = rendering.markdown("详见https://example.com/help/3，或（https://example.com/wiki/成都）。谢谢")
    assert re.findall(r">(http[^<]*)</a>", html) == ["https://example.com/help/3", "https://example.com/wiki/成都"]


def test_a_message_that_cannot_be_formatted_is_shown_as_text(monkeypatch, caplog):
    monkeypatch.setattr(rendering, "_parser", lambda: None)
    html = rendering.message(Event(author=Author.STAFF, text="**Gate 4**\n<b>now</b>", data={}))
    assert html == "<p>**Gate 4**<br>&lt;b&gt;now&lt;/b&gt;</p>"
    assert "Could not format" in caplog.text


def test_an_approved_quote_that_is_not_paid_for_does_not_look_finished():
    quote = samples()["quote"].model_copy(update={"state": "approved"})
    assert "Approved" in read(with_data(quote, payment_url=""))
    unpaid = read(with_data(quote, payment_url="https://pay.example.com/1"))
    assert "Waiting for payment" in unpaid and "Approved" not in unpaid


@pytest.mark.parametrize("author", [Author.CUSTOMER, Author.STAFF])
@pytest.mark.parametrize(("text", "shown"), [("bill.pdf", "bill.pdf 9 bytes"), ("Here", "Here bill.pdf 9 bytes")])
def test_a_file_is_named_once(author, text, shown):
    file = {"id": str(uuid4()), "name": "bill.pdf", "content_type": "application/pdf", "size": 9}
    html = rendering.message(Event(author=author, text=text, data={"attachments": [file]}))
    assert re.sub(r"<[^>]+>", " ", html).split() == shown.split()
