import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from booking.customers import importing
from booking.customers.models import Customer
from policy.base import tables
from policy.base.errors import Refusal
from tests.factories.customers import CustomerFactory
from tests.factories.policy import EmployeeFactory

pytestmark = pytest.mark.django_db
PAGE = "admin:customers_customer_import"


def load(data):
    plan = importing.plan(data.encode() if isinstance(data, str) else data)
    importing.save(plan)
    return plan


def test_importing_again_updates_and_never_doubles():
    load("Email,First name,Last name,On account\nAda@Example.com,Ada,Park,yes\n")
    assert load("email,name\nada@example.com,Ada Park\n").unchanged == 1
    load("id,email,name,on account\n007,ada@example.com,,no\n")
    load("id,email\n007,ada@new.example\n")
    rows = Customer.objects.values_list("external_id", "name", "email", "pays_on_account")
    assert list(rows) == [("007", "Ada Park", "ada@new.example", False)]


def test_a_guest_who_gave_the_address_does_not_become_the_customer():
    guest = CustomerFactory(external_id=None, email="ada@example.com", pays_on_account=False)
    load("email,pays_on_account\nada@example.com,yes\n")
    guest.refresh_from_db()
    assert guest.is_guest and not guest.pays_on_account and Customer.objects.count() == 2


def test_a_chinese_export_reads_and_links_an_employee():
    employee = EmployeeFactory(email="wang@example.com")
    text = "客户名单\n\n客户编号;姓;名;手机;语言;员工邮箱\n12;王;小明;138 0013 8000;中文;wang@example.com\n"
    load(text.encode("gbk"))
    one = Customer.objects.get()
    assert (one.name, one.phone, one.language, one.employee) == ("王小明", "13800138000", "zh-hans", employee)


def test_bad_rows_are_named_and_left_out():
    rows = ["1,a@example.com,,", "2,nonsense,,", "1,b@example.com,,", ",a@example.com,,", "1.2E+11,,,"]
    rows += ["3,,Mars,", "4,,,nobody@example.com", ",,UTC,"]
    plan = load("\n".join(["id,email,timezone,employee_email", *rows]))
    assert [problem.row for problem in plan.problems] == [3, 4, 5, 6, 7, 8, 9]
    assert "No active employee has the address nobody@example.com." in str(plan.problems[5])
    assert Customer.objects.get().email == "a@example.com"


def test_a_file_that_identifies_nobody_is_refused():
    with pytest.raises(Refusal, match="external_id or email"):
        load("name,phone\nAda,4155550100\n")


def test_the_admin_previews_before_it_saves(admin_client):
    sheet = tables.download("x.xlsx", ["id", "name", "email"], [[1042, "<b>Ada", "ada@example.com"], [2, "Bo", "bo"]])
    preview = admin_client.post(reverse(PAGE), {"file": SimpleUploadedFile("x.xlsx", sheet.content)})
    assert "&lt;b&gt;Ada" in preview.text and "Row 3" in preview.text and not Customer.objects.exists()
    confirmation = {"ticket": preview.context["ticket"]}
    assert "added: 1" in admin_client.post(reverse(PAGE), confirmation, follow=True).text
    assert "out of date" in admin_client.post(reverse(PAGE), confirmation).text
    assert Customer.objects.get().external_id == "1042"


def test_an_agent_may_not_import(console):
    assert console.get(reverse(PAGE)).status_code == 403
