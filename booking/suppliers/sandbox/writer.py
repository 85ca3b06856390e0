"""The sandbox's write side. Like a real supplier it does not recognise a key: a write sent twice happens twice."""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils.timezone import now

from booking.suppliers.offers import Offer
from booking.suppliers.orders import Adjustment, Order, OrderStatus, Passenger
from booking.suppliers.protocol import NoClearAnswer, Rejected, SoldOut, Writer
from booking.suppliers.sandbox import adjusting, changes, extras, faults, ledger, market
from booking.suppliers.sandbox.models import Fault, LedgerOrder, WriteCall

HOLD = timedelta(hours=24)


class SandboxWriter(Writer):
    def book(self, offer: Offer, passengers: Sequence[Passenger], *, key: str) -> Order:
        return _call("book", key, lambda: _create(offer, passengers, key, OrderStatus.CONFIRMED))

    def hold(self, offer: Offer, passengers: Sequence[Passenger], *, key: str) -> Order:
        return _call("hold", key, lambda: _create(offer, passengers, key, OrderStatus.HELD))

    def confirm_hold(self, order: Order, *, key: str) -> Order:
        return _call("confirm_hold", key, lambda: _pay(order))

    def cancel(self, adjustment: Adjustment, *, key: str) -> Order:
        return _call("cancel", key, lambda: _adjust(adjustment, "cancel"))

    def change(self, adjustment: Adjustment, *, key: str) -> Order:
        return _call("change", key, lambda: _adjust(adjustment, "change"))

    def add_service(self, adjustment: Adjustment, *, key: str) -> Order:
        return _call("add_service", key, lambda: _adjust(adjustment, "service"))


def _call(method: str, key: str, write: Callable[[], Order]) -> Order:
    fault = faults.take(*faults.AT_WRITE)
    try:
        if fault and fault.kind == Fault.TIMEOUT:
            raise NoClearAnswer("the request timed out")
        with transaction.atomic():
            order = write()
            WriteCall.objects.create(method=method, key=key, applied_to=order.id)
    except (NoClearAnswer, Rejected) as error:
        WriteCall.objects.create(method=method, key=key)
        if fault and isinstance(error, Rejected):
            fault.save()  # a lost reply needs a write that succeeds, so it waits for the next
        raise
    if fault:
        raise NoClearAnswer("the connection closed before the reply")
    return order


def _create(offer: Offer, passengers: Sequence[Passenger], key: str, status: OrderStatus) -> Order:
    product, held = offer.product, status == OrderStatus.HELD
    if market.lapsed(offer):
        raise SoldOut("the offer has lapsed")
    if held and not offer.holdable:
        raise Rejected("this fare cannot be held")
    if not passengers or (product.legs and len(passengers) != product.party.size):
        raise Rejected(f"the offer is for {product.party.size} travellers, not {len(passengers)}")
    deadline = min(now() + HOLD, product.starts) if held else None
    order = Order(
        supplier=market.NAME,
        id=f"ord_{secrets.token_hex(10)}",
        reference=ledger.new_reference(),
        status=status,
        product=product,
        terms=offer.terms,
        total=offer.cost,
        created_at=now(),
        key=key,
        # These tables are not encrypted, and the sandbox has no use for the numbers.
        passengers=tuple(
            p.model_copy(update={"document_number": "", "known_traveller_number": ""}) for p in passengers
        ),
        hold_expires_at=deadline,
        price_guaranteed_until=deadline,
    )
    row = LedgerOrder(order_id=order.id, reference=order.reference, key=key, created_at=order.created_at)
    return ledger.keep(row, order if held else ledger.ticketed(order))


def _pay(seen: Order) -> Order:
    row = ledger.row_of(seen.id, lock=True)
    order = ledger.order_in(row)
    if order.status != OrderStatus.HELD:
        raise (SoldOut if order.status == OrderStatus.EXPIRED else Rejected)(f"the order is {order.status}")
    if order.total != seen.total:
        raise Rejected(f"the order costs {order.total}")
    paid = {"status": OrderStatus.CONFIRMED, "hold_expires_at": None, "price_guaranteed_until": None}
    return ledger.keep(row, ledger.ticketed(order.model_copy(update=paid)))


def _adjust(adjustment: Adjustment, kind: str) -> Order:
    row = ledger.row_of(adjustment.order_id, lock=True)
    order = ledger.order_in(row)
    if adjustment.kind != kind or adjustment.cost is None:
        raise Rejected(f"this is not a priced offer to {kind}")
    if adjustment.private.get("basis") != adjusting.basis(order, kind):
        raise Rejected("the order has changed since this was priced")
    if adjustment.expires_at <= now():
        raise SoldOut("the offer has lapsed")
    total = order.total * 0 if order.status == OrderStatus.HELD else order.total + adjustment.cost
    if kind == "cancel":
        order = order.model_copy(update={"status": OrderStatus.CANCELLED, "hold_expires_at": None})
    else:
        order = changes.applied(order, adjustment) if kind == "change" else extras.applied(order, adjustment.services)
    if adjustment.cost.amount < 0:
        ledger.start_refund(row, -adjustment.cost)
    return ledger.keep(row, order.model_copy(update={"total": total}))


def create() -> Writer:
    return SandboxWriter()
