import pytest

from booking.suppliers.readers import reader
from tests.factories.sandbox import flight_offer, order_for
from tests.support.api import Api

pytestmark = pytest.mark.django_db


def test_staff_set_one_state_of_an_order_at_a_time():
    order, staff = order_for(flight_offer()), Api.staff()

    def post(**state):
        return staff.post("sandbox/states", {"reference": order.reference, **state}).status_code

    assert [post(), post(bag="found", ticketed=True), post(refund="paid")] == [400, 400, 409]
    assert [post(bag="found"), post(ticketed=False)] == [204, 204]
    assert reader("sandbox").bag_file(order).state == "found" and not reader("sandbox").order(order.id).tickets
