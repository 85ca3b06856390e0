"""Reservations become bookings, a batch at a time. The same one again updates its booking."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from hashlib import sha256
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from booking import lifecycle
from booking.customers.models import Traveller
from booking.customers.travellers import name_words
from booking.imports.models import Source, Turnstile
from booking.imports.owners import Directory
from booking.imports.values import Owner, Reservation
from booking.models import Attempt, Booking, BookingEvent, BookingKey, Status
from booking.models.bookings import normal_key
from booking.suppliers.offers import FareRule
from policy.base.money import Money
from policy.base.tables import Problem

# Small enough that a chat never waits long for SQLite's one writer.
BATCH = 250
REUSED_AFTER = timedelta(days=366)
ADDED, UPDATED = (
    gettext_noop("Entered as a booking made elsewhere."),
    gettext_noop("Updated from the seller's records."),
)
Change = Literal["created", "updated", "unchanged"]
Seat = Booking.travellers.through


@dataclass
class Saved:
    bookings: list[tuple[UUID, Change]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def count(self, change: Change) -> int:
        return sum(made == change for _pk, made in self.bookings)


def save(reservations: Sequence[Reservation], *, progress: Callable[[int], object] | None = None) -> Saved:
    saved, taken = Saved(), set[UUID]()
    for start in range(0, len(reservations), BATCH):
        _save_batch(reservations[start : start + BATCH], saved, taken)
        if progress:
            progress(100 * start // len(reservations))
    return saved


@transaction.atomic
def _save_batch(batch: Sequence[Reservation], saved: Saved, taken: set[UUID]) -> None:
    Turnstile.objects.select_for_update().get_or_create(pk=1)
    directory = Directory(person.owner for one in batch for person in one.people)
    known = _namesakes(batch)
    pks = [booking.pk for namesakes in known.values() for booking in namesakes]
    digests = dict(Source.objects.filter(booking__in=pks).values_list("booking", "digest"))
    new, changed = [], []
    for one in batch:
        digest = _digest(one)
        free = [booking for booking in known[normal_key(one.reference)] if booking.pk not in taken]
        old = next((booking for booking in free if digests.get(booking.pk) == digest), None)
        if old:
            saved.bookings.append((old.pk, "unchanged"))
        elif not (old := _same(one, free, directory)):
            status = Status.CANCELLED if one.is_cancelled else Status.CONFIRMED
            booking = Booking(made_elsewhere=True, status=status.value)
            new.append((booking, _fill(booking, one, directory), digest))
            saved.bookings.append((booking.pk, "created"))
            taken.add(booking.pk)
            continue
        elif not old.made_elsewhere or vars(old)["was_handled"]:
            message = _("This booking was made or changed at this desk, so it is left as it is.")
            saved.problems.append(Problem(one.row, message, value=one.reference))
        else:
            old = lifecycle.locked(old.pk)
            changed.append((old, _fill(old, one, directory), digest, one.is_cancelled))
            saved.bookings.append((old.pk, "updated"))
        taken.add(old.pk)
    directory.save()
    _insert(new)
    for update in changed:
        _update(*update)


def _namesakes(batch: Sequence[Reservation]) -> dict[str, list[Booking]]:
    references = {normal_key(one.reference) for one in batch}
    keys = BookingKey.objects.filter(kind=BookingKey.Kind.REFERENCE, value__in=references)
    found = Booking.objects.filter(pk__in=keys.values("booking"))
    handled = Attempt.objects.filter(booking=OuterRef("pk")).exclude(state=Attempt.State.FAILED)
    known = defaultdict(list)
    for booking in found.annotate(was_handled=Exists(handled)):
        known[normal_key(booking.reference)].append(booking)
    return known


def _digest(one: Reservation) -> str:
    people = [(str(p), p.owner, p.born_on, p.own_trip and p.own_trip.model_dump_json()) for p in one.people]
    amounts = [money and (money.amount, money.currency.code) for money in (one.price, one.cost)]
    facts = (one.tickets, one.refundable, one.checked_bags, one.is_cancelled, one.booked_on)
    return sha256(repr((one.product.model_dump_json(), people, amounts, facts)).encode()).hexdigest()


def _same(one: Reservation, namesakes: list[Booking], directory: Directory) -> Booking | None:
    """Airlines and hotels reuse references, so the customer or a traveller must agree too."""
    if not namesakes:
        return None
    customer, names = directory.find(one.owner), [name_words(str(person)) for person in one.people]
    apart = {booking: abs(booking.starts_at - one.product.starts) for booking in namesakes}
    for booking in sorted(namesakes, key=apart.__getitem__):
        if booking.kind == one.product.kind and apart[booking] < REUSED_AFTER:
            is_theirs = customer is not None and booking.booker_id == customer.pk
            if is_theirs or any(name_words(str(traveller)) in names for traveller in booking.travellers.all()):
                return booking
    return None


def _fill(booking: Booking, one: Reservation, directory: Directory) -> list[Traveller]:
    """What the reservation leaves out stays as it was. A price of zero is a price that we were not told."""
    is_new = booking._state.adding
    keeps_booker = not is_new and one.owner == Owner()
    booker = booking.booker if keeps_booker else directory.customer(one.owner, one.people[0].name)
    booking.booker_id = booking.payer_id = booker.pk
    booking.contact_email = one.owner.email or booker.email
    booking.language, booking.reference, booking.product = booker.language, one.reference, one.product
    travellers = [
        directory.traveller(p, booker if p.owner == one.owner else directory.customer(p.owner, p.name))
        for p in one.people
    ]
    pairs = zip(travellers, one.people, strict=True)
    booking.separate_trips = {str(traveller.pk): person.own_trip for traveller, person in pairs if person.own_trip}
    booking.tickets = one.tickets or booking.tickets
    if one.refundable is not None:
        booking.terms = booking.terms.model_copy(update={"refund": FareRule(allowed=one.refundable)})
    if one.checked_bags is not None:
        booking.terms = booking.terms.model_copy(update={"checked_bags": one.checked_bags})
    # A cost that equals the price is one that we were not told, so it follows the price.
    cost = one.cost or (None if is_new or booking.cost == booking.price else booking.cost)
    price = one.price or (None if is_new else booking.price)
    booking.price = price or Money(0, cost.currency if cost else booker.currency)
    booking.cost = cost or booking.price
    if one.booked_on and 1990 < one.booked_on.year <= timezone.now().year:
        booking.created_at = min(datetime.combine(one.booked_on, time(12), UTC), timezone.now())
    return list(dict.fromkeys(travellers))


def _insert(new: list[tuple[Booking, list[Traveller], str]]) -> None:
    """The rows that `lifecycle.move` would write, in five statements, and no news: nothing has happened to the trip."""
    keys = []
    for booking, _travellers, _digest in new:
        trips, pk = booking.trips, booking.pk
        booking.kind = booking.product.kind
        booking.starts_at, booking.ends_at = min(trip.starts for trip in trips), max(trip.ends for trip in trips)
        named = {
            (BookingKey.Kind.REFERENCE, booking.reference, None),
            *((BookingKey.Kind.TICKET, ticket, None) for ticket in booking.tickets),
            *((BookingKey.Kind.SEGMENT, s.number, s.departs.date()) for trip in trips for s in trip.segments),
        }
        keys += [BookingKey(booking_id=pk, kind=kind, value=normal_key(text), day=day) for kind, text, day in named]
    Booking.objects.bulk_create(booking for booking, *_rest in new)
    BookingKey.objects.bulk_create(keys)
    BookingEvent.objects.bulk_create(BookingEvent(booking_id=b.pk, target=b.status, note=ADDED) for b, *_rest in new)
    Seat.objects.bulk_create(Seat(booking_id=b.pk, traveller_id=one.pk) for b, party, _digest in new for one in party)
    Source.objects.bulk_create(Source(booking_id=b.pk, digest=digest) for b, _party, digest in new)


def _update(booking: Booking, travellers: list[Traveller], digest: str, is_cancelled: bool) -> None:
    step = None
    if is_cancelled != (booking.status == Status.CANCELLED):
        step = booking.cancelled_by_supplier if is_cancelled else booking.confirmed_by_supplier
    booking.travellers.set(travellers)
    lifecycle.move(booking, step, note=UPDATED)
    Source.objects.update_or_create(booking=booking, defaults={"digest": digest})
