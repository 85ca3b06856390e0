import pytest

from booking.suppliers.readers import reader
from policy.base.money import Money, to_json
from tests.factories.sandbox import flight_offer, order_for
from tests.support.api import Api

pytestmark = pytest.mark.django_db


def test_the_ledger_lists_orders_oldest_first():
    orders = [order_for(flight_offer(days=days)) for days in (22, 21)]

    assert Api.staff().get("sandbox/orders").json() == {
        "orders": [{"reference": o.reference, "status": "confirmed", "total": to_json(o.total)} for o in orders]
    }


@pytest.mark.parametrize("amount", [25.5, "25.50", {"amount": "25.50", "currency": "USD"}])
def test_a_price_change_takes_a_number_or_money(amount):
    offer = flight_offer()
    Api.staff().post("sandbox/faults", {"kind": "price_change", "amount": amount})

    assert reader("sandbox").reprice(offer).cost == offer.cost + Money("25.50", "USD")


def test_waiting_faults_can_be_disarmed():
    staff = Api.staff()
    staff.post("sandbox/faults", {"kind": "timeout"})
    staff.delete("sandbox/faults")

    assert order_for(flight_offer()).status == "confirmed"


def test_a_disruption_reaches_the_order():
    order = order_for(flight_offer())
    reply = Api.staff().post("sandbox/disruptions", {"reference": order.reference, "kind": "delayed"})

    assert [notice.id for notice in reader("sandbox").disruptions(order)] == [reply.json()["id"]]


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("faults", {"kind": "meteor"}, 400),
        *[("faults", {"kind": "price_change", "amount": bad}, 400) for bad in ("NaN", "lots", [1], 10**11, {})],
        ("faults", {"kind": "price_change", "amount": {"amount": "1", "currency": "XOF"}}, 400),
        ("disruptions", {"reference": "NOSUCH", "kind": "cancelled"}, 404),
        ("disruptions", {"kind": "cancelled"}, 400),
    ],
)
def test_bad_input_is_refused_with_a_sentence(route, body, status):
    reply = Api.staff().post(f"sandbox/{route}", body)

    assert (reply.status_code, type(reply.json()["detail"])) == (status, str)


def test_the_controls_are_for_staff_and_only_while_the_sandbox_is_on(settings):
    assert [api.get("sandbox/orders").status_code for api in (Api(), Api.chat())] == [401, 403]

    settings.TRIPDESK_SUPPLIERS = []
    assert Api.staff().get("sandbox/orders").status_code == 404
