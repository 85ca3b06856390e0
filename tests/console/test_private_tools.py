import re
from datetime import timedelta

import pytest
from django.utils import timezone, translation

from agents.cases import cards, timeline
from agents.cases.actors import CUSTOMER, staff
from agents.cases.models import Case
from agents.tools import registry
from booking.models import Booking
from policy.base.errors import NotFound
from policy.base.outbox import drain
from tests.factories.teams import handed_over
from tripdesk.console import toolforms


def search(console, case, **more):
    day = timezone.localdate() + timedelta(days=30)
    trip = {"origin": "SFO", "destination": "JFK", "date": day, **more}
    answer = console.post(f"/console/cases/{case.pk}/tools/search_flights", trip)
    drain()
    return answer


def test_every_tool_has_a_form_with_a_field_for_each_argument(console):
    case = handed_over()
    for tool in toolforms.for_staff():
        form = console.get(f"/console/cases/{case.pk}/tools/{tool.name}").json()["form"]
        assert [name for name in tool.arguments.model_fields if f'name="{name}"' not in form] == []
    assert console.get(f"/console/cases/{case.pk}/tools/human").status_code == 404


def test_the_tools_own_limits_show_on_its_form(console):
    case = handed_over()
    assert "less than or equal to 9" in search(console, case, adults=40).json()["form"]
    assert not case.jobs.exists()


def test_a_private_result_reaches_the_customer_only_when_shared(console, customer):
    case = handed_over(customer=customer)
    assert search(console, case, max_price="5000", cabin="economy").status_code == 202
    card = case.cards.get(type="options")
    choice = {"item_id": card.data["items"][0]["id"]}
    assert timeline.read(case.pk, after=case.last_seq, as_staff=False) == []
    with pytest.raises(NotFound):
        cards.perform(card.pk, "select", choice, CUSTOMER, case_id=case.pk)

    console.post("/console/cases/act", {"case": case.pk, "action": "share", "value": card.pk})
    cards.perform(card.pk, "select", choice, CUSTOMER, case_id=case.pk)
    drain()

    seen = timeline.read(case.pk, after=case.last_seq, as_staff=False)
    assert {event.data["type"] for event in seen if event.kind == "card"} >= {"options", "quote"}


def test_staff_find_a_caller_and_book_for_them(console, agent, customer):
    customer.phone = "+1 202-555-0199"
    customer.save()
    assert str(customer.pk) in console.get("/console/cases/new?q=(202) 555 0199").text
    console.post("/console/cases/open", {"customer": customer.pk})
    case = Case.objects.get()
    search(console, case)
    options = case.cards.get(type="options")
    cards.perform(options.pk, "select", {"item_id": options.data["items"][0]["id"]}, staff(agent))
    drain()
    cards.perform(case.cards.get(type="quote").pk, "approve", {"consent_channel": "phone"}, staff(agent))
    drain()

    assert (case.channel, case.assignee) == ("phone", agent)
    assert Booking.objects.of(customer).get().status == "confirmed"


def test_a_new_caller_needs_a_name(console):
    assert "required" in console.post("/console/cases/new", {"language": "en"}).text
    console.post("/console/cases/new", {"name": "王小明", "language": "zh-hans"})
    assert Case.objects.values_list("customer__name", "language").get() == ("王小明", "zh-hans")


def test_a_new_caller_is_taken_to_speak_the_consoles_language(console):
    page = console.get("/console/cases/new", headers={"Accept-Language": "zh-CN"})
    assert page.context["form"]["language"].value() == "zh-hans"


def test_every_tools_form_is_in_chinese(customer):
    with translation.override("zh-hans"):
        fields = [
            field for tool in toolforms.for_staff() for field in toolforms.ToolForm(tool, customer).fields.values()
        ]
        words = [field.label for field in fields] + [name for one in fields for _, name in getattr(one, "choices", ())]
    assert {word for word in words if re.search("[a-z]", word)} == set()


def test_a_search_reads_from_to_and_when_and_a_request_is_named_in_words(customer):
    tools = registry.available()
    search, request = (toolforms.ToolForm(tools[name], customer) for name in ("search_flights", "special_request"))
    assert list(search.fields)[:4] == ["origin", "destination", "date", "return_date"]
    assert dict(request.fields["needs"].choices)["WCHR"] == "Wheelchair assistance"
