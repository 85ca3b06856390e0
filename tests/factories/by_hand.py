"""Quotes that staff write, and carry out."""

from booking.manual import fulfilment, quoting
from booking.models import Booking
from booking.suppliers.offers import Terms
from policy.base.outbox import drain
from tests.factories.bookings import approve, sandbox_offer
from tests.factories.policy import usd as usd


def written(customer, cost, *, fee=None, product=None, origin=""):
    return quoting.new_booking(
        product or sandbox_offer().product,
        Terms(),
        quoting.Costing(cost, fee),
        booker=customer,
        travellers=[customer.travellers.first()],
        origin=origin,
    )


def adjusted(booking, kind, cost, *, fee=None, origin="", **details):
    return quoting.adjustment(booking, kind, quoting.Costing(cost, fee), origin=origin, **details)


def carried_out(quote, by, *, cost=None, **details) -> Booking:
    quote = approve(quote, confirm_duplicate=True)
    assert quote.booking, quote.refusal
    details = {"reference": "HAND01"} if quote.offer and not details else details
    fulfilment.record(quote.attempt, cost=quote.cost if cost is None else cost, by=by, **details)
    drain()
    return Booking.objects.get(pk=quote.booking_id)
