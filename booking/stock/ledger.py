"""What the suppliers of own stock share: offers that are worked out afresh, and orders in our own tables."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import DatabaseError, transaction
from django.utils import timezone

from booking.stock.models import Sale
from booking.suppliers.offers import Offer
from booking.suppliers.orders import Adjustment, Order, OrderStatus, Passenger
from booking.suppliers.protocol import NoClearAnswer, Reader, Rejected, SoldOut, Writer
from booking.suppliers.references import LETTERS as LETTERS
from booking.suppliers.references import unused_reference

OFFER_LIFE = timedelta(minutes=30)


def offer_id(*identity: object) -> str:
    return "off_" + sha256("|".join(map(str, identity)).encode()).hexdigest()[:24]


def order_of(sale: Sale) -> Order:
    tickets = tuple(filter(None, map(str.strip, sale.tickets.replace("；", ";").split(";"))))
    return sale.order.model_copy(update={"tickets": tickets})


class StockReader(Reader):
    settling_time = timedelta(seconds=30)

    @abstractmethod
    def again(self, offer: Offer) -> Iterable[Offer]:
        """Today's offers, among which this one is if it is still on sale."""

    def refresh(self, offer: Offer) -> Offer:
        if fresh := next((fresh for fresh in self.again(offer) if fresh.id == offer.id), None):
            return fresh
        raise SoldOut("it is no longer on sale")

    def reprice(self, offer: Offer) -> Offer:
        if offer.expires_at <= timezone.now():
            raise SoldOut("the offer has lapsed")
        return self.refresh(offer).model_copy(update={"expires_at": offer.expires_at})

    def order(self, order_id: str) -> Order:
        if not (found := self._find(reference=order_id)):
            raise Rejected("there is no such order")
        return found

    def orders(self, *, since: datetime | None = None) -> Iterable[Order]:
        sales = Sale.objects.filter(supplier=self.name).order_by("created_at")
        return map(order_of, sales.filter(created_at__gte=since) if since else sales)

    def find_order(self, *, key: str, offer: Offer) -> Order | None:
        return self._find(key=key)

    def find_adjusted(self, *, key: str, adjustment: Adjustment) -> Order | None:
        return self._find(reference=adjustment.order_id, cancel_key=key)

    def _find(self, **fields: str) -> Order | None:
        sale = Sale.objects.filter(supplier=self.name, **fields).first()
        return order_of(sale) if sale else None

    def cancellation(self, order: Order) -> Adjustment:
        order, now = self.order(order.id), timezone.now()
        if order.status != OrderStatus.CONFIRMED or order.product.ends <= now:
            raise Rejected("the order is cancelled already, or is over")
        rule = order.terms.refund
        free = rule.allowed and rule.until and now < rule.until
        return Adjustment(
            supplier=self.name,
            id=f"cancel_{order.id}",
            order_id=order.id,
            kind="cancel",
            cost=-order.total if free else order.total * 0,
            expires_at=now + OFFER_LIFE,
        )

    def reprice_adjustment(self, adjustment: Adjustment) -> Adjustment:
        if adjustment.expires_at <= timezone.now():
            raise SoldOut("the quote has lapsed")
        try:
            fresh = self.cancellation(self.order(adjustment.order_id))
        except Rejected as error:
            raise SoldOut(str(error)) from None
        return fresh.model_copy(update={"expires_at": adjustment.expires_at})


def atomically(write: Callable[[], Order]) -> Order:
    with transaction.atomic():
        return write()


class StockWriter(Writer):
    def __init__(self, reader: StockReader) -> None:
        self.reader = reader

    @abstractmethod
    def take(self, offer: Offer) -> None:
        """Count the offer as sold, by updates that cannot pass the allotment. Raises SoldOut."""

    @abstractmethod
    def give_back(self, order: Order) -> None: ...

    def book(self, offer: Offer, passengers: Sequence[Passenger], *, key: str) -> Order:
        # Who travels is on the booking, where erasure finds it. The ledger keeps no second copy.
        return self._write(lambda: self._book(offer, key))

    def cancel(self, adjustment: Adjustment, *, key: str) -> Order:
        return self._write(lambda: self._cancel(adjustment, key))

    def _write(self, write: Callable[[], Order]) -> Order:
        try:
            return atomically(write)
        except DatabaseError as error:
            # A connection that is lost while committing leaves the outcome open.
            raise NoClearAnswer(str(error)) from error

    def _book(self, offer: Offer, key: str) -> Order:
        if made := self.reader.find_order(key=key, offer=offer):
            return made
        fresh = self.reader.reprice(offer)
        if (fresh.cost, fresh.product, fresh.terms) != (offer.cost, offer.product, offer.terms):
            raise Rejected("the price or the terms have just changed")
        self.take(fresh)
        reference = unused_reference(Sale.objects.all())
        order = Order(
            supplier=self.reader.name,
            id=reference,
            reference=reference,
            status=OrderStatus.CONFIRMED,
            product=offer.product,
            terms=offer.terms,
            total=offer.cost,
            created_at=timezone.now(),
            key=key,
            private=fresh.private,
        )
        Sale.objects.create(
            supplier=order.supplier, reference=reference, key=key, created_at=order.created_at, order=order
        )
        return order

    def _cancel(self, adjustment: Adjustment, key: str) -> Order:
        sale = Sale.objects.select_for_update().filter(reference=adjustment.order_id).first()
        if not sale or self.reader.reprice_adjustment(adjustment).cost != adjustment.cost:
            raise Rejected("the refund has just changed")
        self.give_back(sale.order)
        total = sale.order.total + adjustment.cost
        sale.order = sale.order.model_copy(update={"status": OrderStatus.CANCELLED, "total": total})
        sale.cancel_key = key
        sale.save(update_fields=["order", "cancel_key"])
        return order_of(sale)
