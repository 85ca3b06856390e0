from datetime import date
from decimal import Decimal

import pytest
from django.utils import translation

from policy import decisions, drafts
from policy.base.errors import Refusal
from policy.base.tables import Options, write_csv, write_xlsx
from policy.imports import caps, employees, rates, rules
from policy.models import ExchangeRate
from tests.factories.policy import EVERY_KIND, CompanyFactory, EmployeeFactory, rule, stay, usd


@pytest.fixture
def company(db):
    return CompanyFactory()


def plan(importer, text, *company, encoding="utf-8"):
    return importer.plan(text.encode(encoding), Options(), *company)


@pytest.mark.parametrize(("write", "language"), [(write_csv, "en"), (write_xlsx, "zh-hans")])
def test_exported_rules_of_every_kind_read_back_the_same_and_are_not_live(company, write, language):
    drafts.add(company, EVERY_KIND.values())
    other = CompanyFactory()
    with translation.override(language):
        rules.plan(write(*rules.export(company)), Options(), other).apply()
    assert drafts.draft(other).rules == list(EVERY_KIND.values())
    assert decisions.published(other.pk).rules == []


def test_rules_are_read_in_an_editors_own_words(company):
    text = "Our rules\n\nType;Action;Cabin;Under hours;Amount;Places;Airlines\n"
    text += "CABIN;Needs approval;Business Class;5,5\nHotel nightly cap;not allowed;;;1.200,00 €;Paris, France\n"
    text += "Barred destinations;;;;;NYC, 朝鲜\nPreferred airlines;;;;;;东航, ua\n"
    assert plan(rules, text, company).added == [
        "Business class or above on a flight under 5.5 hours needs approval.",
        "A hotel above €1,200.00 a night in Paris is not allowed.",
        "Travel to New York or North Korea needs approval.",
        "A flight on an airline other than China Eastern Airlines (MU) or United Airlines (UA) needs approval.",
    ]


def test_one_bad_row_imports_nothing_and_each_is_named(company):
    text = "kind,amount,days,places\nthreshold,100 USD\nthreshold,100\nthreshold,5 USD,3\nadvance_purchase,,0\n"
    text += "fare_cap,-5 USD\nbarred_destinations,,,Xyzzyq\nbarred_destinations,,,San Jose\nnightly_cap\nbribes\n"
    planned = plan(rules, text, company)
    causes = [
        "which currency",
        "does not use",
        "at least 1",
        "at least 0",
        "not a city",
        "several",
        "needs a",
        "one of",
    ]
    assert [problem.row for problem in planned.problems] == list(range(3, 11))
    assert all(cause in problem.message for cause, problem in zip(causes, planned.problems, strict=True))
    with pytest.raises(Refusal):
        planned.apply()
    assert not company.draft_rules.exists()


def test_in_a_table_of_caps_the_most_specific_row_is_the_one_that_applies(company):
    drafts.add(company, [rule("nightly_cap", amount=usd(1)), EVERY_KIND["cabin"]])
    text = "City,Country,Cap (USD),Season,Grade\nOther,,150\n,USA,200\nNew York,US,300\nNew York,US,400,Jun-Aug\n"
    text += "New York,US,900,,Director\nParis,,250,Nov to Jan\n"
    plan(caps, text, company).apply()
    book = drafts.draft(company)

    def cap(city, country, month, grade="Staff"):
        nights = [stay(price, city, country, starts_on=date(2027, month, 10)) for price in range(50, 1001, 50)]
        return 50 * sum(not verdict.fired for verdict in book.judge(nights, rates={}, grade=grade))

    assert [cap("Berlin", "DE", 3), cap("Boston", "US", 3), cap("New York", "US", 3)] == [150, 200, 300]
    assert [cap("New York", "US", 7), cap("New York", "US", 7, "Director")] == [400, 900]
    assert [cap("Paris", "FR", 12), cap("Paris", "FR", 5)] == [250, 150]
    assert EVERY_KIND["cabin"] in book.rules


@pytest.mark.parametrize(
    ("rows", "staff", "director"),
    [
        ("Other,150|Paris,900,,Director", [150, 150], [900, 900]),
        ("Paris,300|Paris,900,Jun-Aug,Director", [300, 300], [300, 900]),
        ("Other,150,,Staff|Other,250,,Director|Paris,400,,Staff;Director", [400, 400], [400, 400]),
        ("Paris,300,,Staff;Director|Paris,500,,director", [300, 300], [500, 500]),
        ("Paris,300,Mar-Sep|Paris,500,Jul", [300, 500], [300, 500]),
        ("Paris,300,,,Director|Paris,500", [300, 300], [500, 500]),
    ],
)
def test_a_row_for_a_grade_or_season_counts_against_every_more_general_row(company, rows, staff, director):
    plan(caps, "City,Cap (USD),Season,Grade,Except grade\n" + rows.replace("|", "\n"), company).apply()
    book = drafts.draft(company)

    def cap(month, grade):
        nights = [stay(price, "Paris", "FR", starts_on=date(2027, month, 10)) for price in range(50, 1001, 50)]
        return 50 * sum(not verdict.fired for verdict in book.judge(nights, rates={}, grade=grade))

    assert [[cap(3, grade), cap(7, grade)] for grade in ("Staff", "Director")] == [staff, director]


@pytest.mark.parametrize("season", ["all year", "Jan-Dec"])
def test_a_second_cap_for_the_whole_year_is_a_repeat_however_it_is_spelled(company, season):
    [problem] = plan(caps, f"City,Cap (USD),Season\nParis,300\nParis,400,{season}", company).problems
    assert problem.message == "Row 2 says this already."


def test_caps_saved_by_chinese_excel(company):
    planned = plan(caps, "差旅住宿标准\n城市,住宿标准（元）\n北京市、上海,600\n其他,400\n", company, encoding="gbk")
    assert planned.added[2] == "A hotel above CN¥400.00 a night (except Beijing and Shanghai) needs approval."


def test_employees_are_linked_in_any_order_and_importing_again_updates(company):
    EmployeeFactory(company=company, email="ADA@example.com", department="Sales")
    text = "Full name,E-mail,Level,Reports to\nAda P,ada@example.com,Staff,BO@example.com\n"
    text += "Bo,bo@example.com,,Cy\nCy,cy@example.com\n"
    planned = plan(employees, text, company)
    assert (len(planned.added), len(planned.changed)) == (2, 1)
    planned.apply()
    ada = company.employees.get(name="Ada P")
    assert (ada.department, ada.grade, ada.manager.name, ada.manager.manager.name) == ("Sales", "Staff", "Bo", "Cy")
    again = employees.plan(write_xlsx(*employees.export(company)), Options(), company)
    assert (again.problems, again.added, again.changed) == ([], [], [])


def test_a_chinese_name_in_two_columns_has_its_family_name_first(company):
    plan(employees, "姓,名,邮箱,上级\n张,三,z@example.cn,\nLee,Jo,jo@example.com,张三\n", company).apply()
    assert company.employees.get(name="Jo Lee").manager.name == "张三"


def test_employees_with_an_unknown_manager_or_a_repeated_address_are_refused(company):
    stranger = EmployeeFactory()
    text = f"name,email,manager\nA,a@example.com,{stranger.email}\nB,A@example.com\nC,c@example.com,C\n,d@example.com\n"
    assert [problem.row for problem in plan(employees, text, company).problems] == [2, 3, 4, 5]


def test_rates_are_updated_and_read_back_the_same(db):
    ExchangeRate.objects.create(currency="EUR", per_usd=1)
    plan(rates, "Code;Rate;Date\neur;0,92;25.03.2027\nIDR;16.000;1.3.2027\nUSD;1\n").apply()
    stored = [["EUR", Decimal("0.92"), date(2027, 3, 25)], ["IDR", 16000, date(2027, 3, 1)]]
    assert rates.export()[1] == stored
    assert rates.plan(write_csv(*rates.export()), Options()).changed == []
    assert [p.row for p in plan(rates, "currency,rate\nEUR,0\nUSD,7\nXYZ,1\n").problems] == [2, 3, 4]


def test_grades_that_differ_by_a_sign_have_caps_of_their_own(company):
    plan(caps, "City,Cap (USD),Grade\nParis,100,\nParis,200,A\nParis,300,A+", company).apply()
    nights, book = [stay(price, "Paris", "FR") for price in (100, 200, 300, 400)], drafts.draft(company)
    allowed = [sum(not one.fired for one in book.judge(nights, rates={}, grade=grade)) for grade in ("A-", "A", "A+")]
    assert allowed == [1, 2, 3]
