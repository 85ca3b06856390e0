"""Reading and keeping orders. Whoever changes one holds its row locked."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils.timezone import now

from booking.suppliers.orders import Disruption, Order, OrderStatus, Refund
from booking.suppliers.protocol import Rejected
from booking.suppliers.references import DIGITS as DIGITS
from booking.suppliers.references import LETTERS as LETTERS
from booking.suppliers.references import unused_reference
from booking.suppliers.sandbox import market, stock
from booking.suppliers.sandbox.models import LedgerOrder
from policy.base.money import Money


def new_reference() -> str:
    return unused_reference(LedgerOrder.objects.all())


def ticketed(order: Order) -> Order:
    """With a thirteen-digit number for each traveller. A hotel issues none."""
    travellers = () if order.product.stay else order.passengers
    numbers = (int(market.chance("ticket", order.id, one.id) * 10**10) for one in travellers)
    return order.model_copy(update={"tickets": tuple(f"000{number:010}" for number in numbers)})


def order_in(row: LedgerOrder) -> Order:
    """An unpaid hold reads as expired from its deadline, whether or not its seats have been freed yet."""
    order = Order.model_validate_json(row.order)
    if row.lapses_at and row.lapses_at <= now():
        return order.model_copy(update={"status": OrderStatus.EXPIRED, "total": order.total * 0})
    return order


def row_of(order_id: str, *, lock: bool = False) -> LedgerOrder:
    rows = LedgerOrder.objects.select_for_update() if lock else LedgerOrder.objects.all()
    try:
        return rows.get(order_id=order_id)
    except LedgerOrder.DoesNotExist:
        raise Rejected(f"there is no order {order_id}") from None


def read(order_id: str) -> Order:
    return order_in(row_of(order_id))


def orders(since: datetime | None = None) -> Iterator[Order]:
    """Oldest first, a page at a time, so that no cursor stays open while the caller works."""
    rows = LedgerOrder.objects.filter(**({"created_at__gte": since} if since else {})).order_by("pk")
    last = 0
    while page := list(rows.filter(pk__gt=last)[:500]):
        yield from map(order_in, page)
        last = page[-1].pk


def keep(row: LedgerOrder, order: Order) -> Order:
    """Save the order and move stock to match it. Raises SoldOut."""
    occupied = stock.occupied(order)
    stock.exchange(Counter(row.stock.splitlines()), occupied)
    row.order, row.stock = order.model_dump_json(), "\n".join(occupied.elements())
    row.lapses_at = order.hold_expires_at if order.status == OrderStatus.HELD else None
    row.save()
    return order


def free_lapsed_holds() -> None:
    for order_id in list(LedgerOrder.objects.filter(lapses_at__lte=now()).values_list("order_id", flat=True)):
        with transaction.atomic():
            row = row_of(order_id, lock=True)
            keep(row, order_in(row))


def start_refund(row: LedgerOrder, amount: Money) -> None:
    due = now() + timedelta(seconds=settings.TRIPDESK_SANDBOX_REFUND_SECONDS)
    row.refund = Refund(state="processing", amount=amount, requested_at=now(), expected_at=due).model_dump_json()


def refund_in(row: LedgerOrder) -> Refund:
    refund = Refund.model_validate_json(row.refund) if row.refund else Refund(state="none")
    if refund.state == "processing" and refund.expected_at and refund.expected_at <= now():
        return refund.model_copy(update={"state": "paid", "paid_at": refund.expected_at})
    return refund


def notices_in(row: LedgerOrder) -> list[Disruption]:
    return [Disruption.model_validate(notice) for notice in row.notices]
