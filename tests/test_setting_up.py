"""The admin's pages, with the mistakes of someone who sets up a desk for the first time."""

import pytest
from lxml import html

from agents.tools.custom.models import AllowedHost
from booking.models import Account, Fee
from booking.stock.hotels.importing import plan
from policy.base.money import Money
from policy.base.tables import Options
from policy.models import ExchangeRate, SpendLimit
from tests.factories.policy import CompanyFactory
from tests.factories.stock import ahead
from tripdesk.mail.models import Mailbox


def value_of(response, name):
    return html.fromstring(response.text).xpath(f"string(//input[@name='{name}']/@value)")


@pytest.mark.parametrize("page", ["httptool", "mcpserver"])
def test_a_secret_outlasts_a_mistake_elsewhere_in_its_form(admin_client, page):
    AllowedHost.objects.create(host="api.example.com")
    sent = {"url": "https://api.example.com/", "new_secret": "Bearer abc"}
    assert value_of(admin_client.post(f"/admin/custom_tools/{page}/add/", sent), "new_secret") == "Bearer abc"


def test_a_new_mailbox_password_outlasts_a_mistake_and_the_stored_one_is_never_shown(admin_client):
    mailbox = Mailbox.objects.create(address="desk@example.com", password="stored-secret")
    url = f"/admin/mail/mailbox/{mailbox.pk}/change/"

    assert value_of(admin_client.post(url, {"password": "typed"}), "password") == "typed"
    assert "stored-secret" not in admin_client.get(url).text + admin_client.post(url, {"password": ""}).text


SHILLINGS = Money(500, "KES")
LODGE = "hotel,city,room,from,price,allotment\nRift Lodge,Nairobi,Double,{},9000 KES,1"
IN_SHILLINGS = {
    "policy/spendlimit": lambda: SpendLimit.objects.create(scope="company", company=CompanyFactory(), currency="KES"),
    "booking/fee": lambda: Fee.objects.create(occasion="book", amount=SHILLINGS),
    "booking/account": lambda: Account.objects.create(company=CompanyFactory(), credit_limit=SHILLINGS),
    "stock/hotel": lambda: plan(LODGE.format(ahead(5)).encode(), Options()).apply(),
}


@pytest.mark.parametrize("page", IN_SHILLINGS)
def test_a_list_warns_while_one_of_its_currencies_has_no_rate(admin_client, page):
    IN_SHILLINGS[page]()
    assert "no exchange rate for KES. Until there is" in admin_client.get(f"/admin/{page}/").text

    ExchangeRate.objects.create(currency="KES", per_usd=130)
    assert "no exchange rate" not in admin_client.get(f"/admin/{page}/").text
