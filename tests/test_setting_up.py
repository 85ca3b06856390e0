"""The admin's pages, with the mistakes of someone who sets up a desk for the first time."""

import pytest
from lxml import html

from agents.tools.custom.models import AllowedHost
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
