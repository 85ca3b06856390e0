from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.desk import Desk
from tests.support.journey import ENGLISH, Script, Visitor, log_in

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def book(page, desk, identity, *, rebook=False):
    """Everyone takes the same flight: the first of the morning."""
    visitor = Visitor(page, desk, Script(**{**vars(ENGLISH), "identity": identity}))
    visitor.say(f"earliest nonstop flight from SFO to JFK on {timezone.localdate() + timedelta(days=75)}")
    visitor.cards("options").last.locator("[data-action=select]").first.click()
    quote = visitor.cards("quote", "open")
    if rebook:
        quote.locator("[name=standing_approval]").check()
    quote.locator("[data-action=approve]").click()
    return visitor, visitor.cards("booking", "confirmed").locator(".td-reference").inner_text()


def cause(console, reference, trouble):
    console.locator("#trial").evaluate("details => details.open = true")
    console.select_option("[name=trial-reference]", reference)
    console.select_option("[name=trial-trouble]", trouble)
    with console.expect_navigation():
        console.get_by_role("button", name="Make it happen").click()


def test_a_cancelled_flight_leaves_each_traveller_with_one_itinerary(tmp_path, new_page):
    with Desk(tmp_path) as desk:

        def orders():
            return {
                row["reference"]: row["status"]
                for row in desk.as_staff("GET", "/api/v1/sandbox/orders").json()["orders"]
            }

        before = orders()
        trusting, automatic = book(new_page(), desk, "leisure", rebook=True)
        choosy, chosen = book(new_page(), desk, "other")
        lucky, moved = book(new_page(), desk, "corporate", rebook=True)
        console = log_in(new_page(), desk)
        console.get_by_role("link", name="Disruptions").click()

        def row(reference):
            return console.locator(f"tr[data-reference='{reference}']")

        cause(console, moved, "moved")
        cause(console, chosen, "cancelled")
        expect(trusting.widget.locator("#log")).to_contain_text("Under your standing approval")
        expect(lucky.widget.locator("#log")).to_contain_text("already rebooked you")
        expect(row(chosen)).to_have_attribute("data-state", "choosing")
        flights = {row(one).locator("td").nth(1).locator("a").inner_text() for one in (automatic, chosen, moved)}
        [lost] = flights

        alternatives = choosy.cards("options").filter(has_text="Alternatives for")
        expect(alternatives).not_to_contain_text(lost)
        alternatives.locator("[data-action=select]").nth(1).click()
        choosy.cards("quote", "open").locator("[data-action=approve]").click()
        for reference, state in ((automatic, "rebooked"), (chosen, "rebooked"), (moved, "moved")):
            expect(row(reference)).to_have_attribute("data-state", state)
        for visitor in (trusting, choosy, lucky):
            expect(visitor.cards("booking", "confirmed").last).not_to_contain_text(lost)
        assert orders() == before | dict.fromkeys((automatic, chosen, moved), "confirmed")
        assert "Traceback" not in desk.log
