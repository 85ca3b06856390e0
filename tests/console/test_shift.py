"""The console in Chromium, on a desk of its own."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.console import Visitor, pick, sign_in
from tests.support.desk import Desk, wait_for

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with Desk(tmp_path_factory.mktemp("shift")) as running:
        yield running


def figures(page, desk):
    page.goto(f"{desk.url}/console/reports")
    places = {
        "cases": "#cases b",
        "late": "#late b",
        "rated": '#ratings dt:text("5 ★") + dd b',
        "asked": '#reasons dt:text("asked for a person") + dd b',
    }
    return {name: sum(map(int, page.locator(place).all_inner_texts())) for name, place in places.items()}


def test_a_shift_of_two_staff_and_three_customers(desk, new_page):
    noor, sam = sign_in(new_page(), desk, "supervisor"), sign_in(new_page(), desk, "agent")
    noor.goto(f"{desk.url}/admin/cases/team/1/change/")
    noor.locator("[name=reply_minutes]").fill("1")
    noor.locator("[name=_save]").click()
    expect(noor.locator(".messagelist")).to_contain_text("changed successfully")
    before = figures(noor, desk)
    noor.goto(f"{desk.url}/console/inbox")

    wei, maya, daniel = (Visitor(new_page(), desk, name) for name in ("corporate", "leisure", "other"))
    neglected, mayas, daniels = (visitor.ask_for_a_person() for visitor in (wei, maya, daniel))
    row = '.case-row[data-case="{}"]'.format
    owners = [sam.locator(f"{row(case)} .marks small") for case in (neglected, mayas, daniels)]
    for owner in owners:
        expect(owner).to_have_text(re.compile("^(Sam|Noor)$"))
    assert {owner.inner_text() for owner in owners} == {"Sam", "Noor"}

    # Sam answers Maya with the copilot's draft, while Noor looks on.
    for page in (sam, noor):
        page.locator(f"{row(mayas)} a").click()
        expect(page.locator("#timeline .summary")).to_be_visible()
    expect(sam.locator("#timeline .trace")).to_contain_text("human")
    sam.locator("#take-over").click()
    sam.get_by_role("button", name="Suggest").click()
    box = sam.locator("#composer textarea")
    expect(box).to_have_value(re.compile("Hello Maya"))
    box.press_sequentially(" Where to?")
    expect(noor.locator("#typing")).to_have_text("Sam Rivera is replying to this customer.")
    box.press("Enter")
    expect(maya.chat).to_contain_text("Where to?")
    expect(sam.locator(".activity")).to_contain_text("Seen by the customer")

    # A note and a private search; only the shared card reaches Maya.
    noor.locator(f"{row(daniels)} a").click()
    sam.get_by_text("Private note").click()
    box.fill("@supervisor she is a regular")
    box.press("Enter")
    expect(noor.locator("#toasts")).to_contain_text("You were mentioned")
    sam.get_by_role("button", name="Tools").click()
    pick(sam, "search flights")
    day = datetime.now(UTC).date() + timedelta(days=30)
    for name, value in {"origin": "SFO", "destination": "JFK", "date": day}.items():
        sam.locator(f"#tool [name={name}]").fill(str(value))
    sam.locator("#tool").get_by_role("button", name="Run").click()
    share = sam.get_by_role("button", name="Share with the customer")
    expect(share).to_be_visible()
    assert maya.widget.locator(".td-card[data-type=options]").count() == 0
    share.click()
    expect(maya.widget.locator(".td-card[data-type=options]")).to_be_visible()
    expect(maya.chat).not_to_contain_text("a regular")

    # Noor sends Daniel a file and hands him back; Sam resolves, and Maya rates.
    noor.locator("#composer [type=file]").set_input_files({"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-1"})
    noor.get_by_role("button", name="Send").click()
    expect(daniel.widget.locator(".td-file")).to_contain_text("a.pdf")
    noor.keyboard.press("Control+k")
    pick(noor, "hand back")
    expect(daniel.chat).to_contain_text("The assistant is back.")
    sam.get_by_role("button", name="Resolve").click()
    expect(maya.widget.locator("#rating")).to_be_visible()
    maya.widget.locator('#rating input[value="5"]').check(force=True)
    maya.widget.locator("#rating button").first.click()
    expect(sam.locator("#details [data-rating]")).to_have_text("5/5")

    # Nobody has answered Wei.
    expect(noor.locator(f"{row(neglected)} [data-late]")).to_be_visible(timeout=90_000)
    noor.goto(f"{desk.url}/console/cases/{neglected}")
    expect(noor.locator("#timeline")).to_contain_text("The reply target was missed.")
    noor.locator("#view-alerts").click()
    expect(noor.locator("tr", has_text="Reply target missed").filter(has_text="Wei Zhang")).to_be_visible()

    # The report has gained the three cases, the rating and the breach.
    after = figures(noor, desk)
    assert {name: after[name] - before[name] for name in ("cases", "asked", "rated")} == {
        "cases": 3,
        "asked": 3,
        "rated": 1,
    }
    assert after["late"] > before["late"]
    expect(noor.locator("#reply b")).not_to_have_text("—")
    with noor.expect_download() as download:
        noor.get_by_role("link", name="Export every case").click()
    rows = {row["Case"]: row for row in csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())}
    assert (rows[mayas]["Rating"], rows[mayas]["Outcome"]) == ("5", "Went to staff")
    assert float(rows[mayas]["First reply, seconds"]) <= float(rows[mayas]["Resolution, seconds"])
    assert rows[neglected]["First reply, seconds"] == ""


def test_a_case_is_handled_by_keyboard_alone(desk, page):
    keys, box, chat = page.keyboard, page.locator("#composer textarea"), desk.chat("other")
    chat.say("I want to talk to a human agent about my xylophone")
    sign_in(page, desk, "agent")
    keys.press("/")
    keys.type("xylophone\n")
    page.wait_for_url("**q=xylophone")
    keys.press("j")
    expect(page.locator("#timeline .summary")).to_be_visible()
    keys.press("o")
    expect(page.locator("#hand-back")).to_be_visible()
    keys.press("t")
    pick(page, "instruments")
    expect(page.locator("#details")).to_contain_text("instruments")

    keys.press("n")
    keys.type("half a note")
    page.reload()
    expect(box).to_have_value("half a note")
    keys.press("r")
    expect(box).to_have_value("")
    keys.type("/hel")
    expect(page.locator("#suggestions li").first).to_contain_text("/hello")
    keys.press("Enter")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value(re.compile("Hello Daniel, this is Sam"))
    keys.press("Enter")
    keys.press("Escape")
    wait_for(lambda: any(event["author"] == "staff" for event in chat.events()))
    keys.press("e")
    expect(page.locator("#change-status")).to_have_text("Reopen")

    said = [event["text"] for event in chat.events() if event["author"] == "staff" and event["kind"] == "message"]
    assert [text[:12] for text in said] == ["Hello Daniel"]


def test_a_reply_that_cannot_be_sent_comes_back_and_is_sent_once(desk, page):
    chat = desk.chat("other")
    sign_in(page, desk, "agent").goto(f"{desk.url}/console/cases/{chat.case_id}")
    page.route("**/write", lambda route: (route.fetch(), route.abort()), times=1)
    box = page.locator("#composer textarea")
    box.fill("On my way")
    box.press("Enter")
    expect(page.locator("#composer .errorlist")).to_contain_text("cannot be reached")
    expect(box).to_have_value("On my way")
    with page.expect_response("**/write"):
        box.press("Enter")
    assert [event["text"] for event in chat.events() if event["kind"] == "message"] == ["On my way"]


def test_an_unfocused_console_raises_a_desktop_notification_and_acts_in_bulk(desk, page):
    page.add_init_script("""
        document.hasFocus = () => false;
        window.raised = [];
        window.Notification = class extends EventTarget {
          static permission = "granted";
          constructor(title, { body }) { super(); raised.push(body); }
        };""")
    chats = [desk.chat("other"), desk.chat("leisure")]
    for chat in chats:
        chat.say("hello")
    sign_in(page, desk, "agent")
    for chat in chats:
        page.locator(f"#pick-{chat.case_id}").check()
    page.locator(".bulk").get_by_role("button", name="Assign").click()
    pick(page, "sam")
    for chat in chats:
        expect(page.locator(f"#row-{chat.case_id} .marks small")).to_have_text("Sam")
    chats[0].send("Are you there?")
    wait_for(lambda: "Are you there?" in page.evaluate("raised"))


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_no_serious_fault_and_nothing_overflows(desk, new_page, scheme, width):
    page, faults = new_page(color_scheme=scheme, viewport={"width": width, "height": 800}), []

    def check(name):
        found = Axe().run(page).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        faults.extend((name, fault["id"], fault["nodes"][0]["html"][:150]) for fault in serious)
        if page.evaluate("[...document.querySelectorAll('html, main')].some(e => e.scrollWidth > e.clientWidth)"):
            faults.append((name, "overflows"))

    page.goto(f"{desk.url}/console/login")
    check("login")
    sign_in(page, desk, "supervisor")
    for path in ("inbox", "alerts", "cases/new?q=a", "cases/0", "cases/5"):
        page.goto(f"{desk.url}/console/{path}")
        if path == "cases/5":
            expect(page.locator("#timeline .summary")).to_be_visible()
        check(path)
    page.keyboard.press("u")
    expect(page.locator("#palette li").first).to_be_visible()
    check("palette")
    pick(page, "search flights")
    expect(page.locator("#tool")).to_be_visible()
    check("tool")
    assert faults == []


def test_a_double_click_gives_goodwill_once(desk, page):
    sign_in(page, desk, "supervisor").goto(f"{desk.url}/console/bookings?status=confirmed&q=Rossi")
    page.locator("tbody tr", has_text="BOS").get_by_role("link").click()
    page.get_by_label("Amount").fill("5")
    page.get_by_label("Reason").fill("Kept waiting")
    page.get_by_role("button", name="Give as goodwill").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 20); }"
    )
    expect(page.get_by_text("Recorded. The customer is told.").first).to_be_visible()
    page.reload()
    expect(page.get_by_text("Kept waiting")).to_have_count(1)


@pytest.mark.parametrize(("call", "draft"), [("suggest", "Hello Daniel"), ("write", "On my way")])
def test_a_late_answer_never_turns_a_note_into_a_reply(desk, page, call, draft):
    chat, held = desk.chat("other"), []
    chat.say("I want to talk to a human agent")
    sign_in(page, desk, "agent").goto(f"{desk.url}/console/cases/{chat.case_id}")
    page.route(f"**/{call}", lambda route: held.append(route))
    box = page.locator("#composer textarea")
    box.fill(draft if call == "write" else "")
    page.locator("#composer").get_by_role("button", name="Send" if call == "write" else "Suggest").click()
    page.get_by_text("Private note").click()
    box.fill("He is")
    wait_for(lambda: page.evaluate("true") and held)
    held[0].abort() if call == "write" else held[0].fulfill(json={"text": draft})
    wait_for(lambda: draft in page.evaluate("Object.values(localStorage)"))

    expect(page.locator("[name=mode][value=note]")).to_be_checked()
    expect(box).to_have_value("He is")
    page.locator(".modes").get_by_text("Reply").click()
    expect(box).to_have_value(draft)
