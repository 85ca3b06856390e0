import pytest
from playwright.sync_api import expect

from tests.support.desk import Desk

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_demos_frequent_traveller_picks_a_seat_gets_an_invoice_and_hears_from_staff(tmp_path, new_page):
    with Desk(tmp_path) as desk:
        page = new_page(viewport={"width": 390, "height": 844})
        page.goto(f"{desk.url}/?as=frequent")
        page.get_by_role("button", name="Open chat").click()
        chat = page.frame_locator("iframe")

        def say(text):
            chat.locator("#text").fill(text)
            chat.locator("#send").click()

        say("show me the seat map for my Atlanta flight")
        chat.locator("button.td-seat").first.click()
        chat.locator("button[data-action=approve]").click()
        expect(chat.locator("#log").get_by_text("is updated")).to_be_visible()

        say("my flight to Madrid was 4 hours late, I want compensation")
        expect(chat.locator("#log").get_by_text("Dear Sir or Madam")).to_be_visible()

        say("I need an invoice for my hotel")
        invoice = page.request.get(chat.get_by_role("link", name="Download the invoice").get_attribute("href"))
        assert invoice.body().startswith(b"%PDF")

        say("the airline lost my suitcase")
        expect(chat.locator("#log").get_by_text("Waiting for staff")).to_be_visible()
        console, login = new_page(), desk.access["logins"]["agent"]
        console.goto(f"{desk.url}/console/tasks")
        console.locator("[name=username]").fill(login["username"])
        console.locator("[name=password]").fill(login["password"])
        console.keyboard.press("Enter")
        console.get_by_label("Answer to the customer").fill("Reported as file MADLH12345.")
        console.get_by_role("button", name="Done").click()
        expect(chat.locator("#log").get_by_text("Reported as file MADLH12345.")).to_be_visible()
