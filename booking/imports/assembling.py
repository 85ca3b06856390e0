"""Rows become reservations: those with one reference and one customer are one booking."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from django.utils import timezone
from django.utils.translation import gettext as _

from booking.imports import parts, people
from booking.imports.values import Owner, Person, Reservation
from booking.models.bookings import normal_key
from booking.passengers import ADULT_FROM, CHILD_FROM
from booking.suppliers.offers import Kind, Leg, Party, Product, Segment, Stay
from policy.base.money import Money, rounded
from policy.base.tables import Problem, Row

CONNECTION = timedelta(hours=24)
MOST_ROWS, MOST_SEATS, LONGEST_TICKET = 500, 9, 50
Name = tuple[str, str]


@dataclass
class Part:
    row: Row
    kind: Kind
    owner: Owner
    names: list[Name]
    what: Segment | Stay

    @property
    def booking(self) -> tuple[Kind, Owner, Stay | None]:
        """Under one reference, a customer's flights are one booking, and so are their trains, and each stay."""
        return self.kind, self.owner, self.what if isinstance(self.what, Stay) else None


def assemble(
    rows: Iterable[Row], *, currency: str = "", is_rail: bool = False, progress: Callable[[int], object] | None = None
) -> tuple[list[Reservation], list[Problem]]:
    """A fault in one row leaves out every row with its reference: half a trip would mislead."""
    by_reference: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_reference[normal_key(row["reference"])].append(row)
    reservations, problems = [], []
    for done, (key, group) in enumerate(by_reference.items()):
        if progress and done % 1000 == 0:
            progress(100 * done // len(by_reference))
        row = group[0]
        try:
            if not 0 < len(key) <= LONGEST_TICKET or len(group) > MOST_ROWS:
                raise ValueError(_("This reference does not name one booking."))
            read: list[Part] = []
            for row in group:
                read.append(_part(row, read[-1] if read else None, is_rail))
            reservations += [_reservation(booking, currency) for booking in _bookings(read)]
        except ValueError as error:
            problems.append(Problem(row.number, str(error), value=row["reference"]))
    return reservations, problems


def _part(row: Row, above: Part | None, is_rail: bool) -> Part:
    """Exports often name the customer and the travellers on a booking's first row only."""
    kind = row["kind"] or (Kind.HOTEL if row["hotel"] else Kind.TRAIN if is_rail else Kind.FLIGHT)
    owner = Owner(row["customer_id"] or "", row["email"] or "", row["customer"] or "", row["phone"] or "")
    if above and owner == Owner():
        owner = above.owner
    if row["family_name"]:
        names = [people.split(f"{row['family_name']}/{row['given_name'] or ''}")]
    else:
        names = people.names_in(row["travellers"] or "") or (above.names if above else people.names_in(owner.name))
    if not names:
        raise ValueError(_("No traveller is named."))
    if row["born_on"] and row["born_on"] > timezone.localdate():
        raise ValueError(_("The date of birth is in the future. Write its year in full."))
    what = parts.stay(row.values) if kind == Kind.HOTEL else parts.segment(row.values, kind)
    return Part(row, kind, owner, names, what)


def _bookings(read: list[Part]) -> list[list[Part]]:
    """References are reused, so two customers share a booking only if they also share the whole trip."""
    if len(read) == 1:
        return [read]
    # A segment that was cancelled from a booking that lives on is no part of it.
    alive = {part.booking for part in read if part.row["status"] != "cancelled"}
    own: dict[object, list[Part]] = defaultdict(list)
    for part in read:
        if part.row["status"] != "cancelled" or part.booking not in alive:
            own[part.booking].append(part)
    shared: dict[object, list[Part]] = defaultdict(list)
    for group in own.values():
        shared[frozenset(part.what for part in group), group[0].row["status"] == "cancelled"] += group
    return list(shared.values())


def _reservation(group: list[Part], currency: str) -> Reservation:
    first, rows = group[0], [part.row for part in group]
    trips: dict[Name, dict[Segment | Stay, None]] = defaultdict(dict)
    found: dict[Name, Person] = {}
    for part in group:
        for name in part.names:
            trips[name][part.what] = None
            if name not in found:
                found[name] = Person(*name, part.owner, part.row["born_on"] if len(part.names) == 1 else None)
    main = trips[first.names[0]]
    product = _product(first.kind, list(main), list(found.values()))
    travellers = [
        person if trips[name] == main else replace(person, own_trip=_product(first.kind, list(trips[name]), [person]))
        for name, person in found.items()
    ]
    tickets = tuple(dict.fromkeys(ticket for row in rows for ticket in row["tickets"] or ()))
    if any(len(normal_key(ticket)) > LONGEST_TICKET for ticket in tickets):
        raise ValueError(_("A ticket number is too long. Put a semicolon between ticket numbers."))
    price = _amount([part for part in group if part.row["total"]][:1], "total", currency)
    bags = [row["checked_bags"] for row in rows if row["checked_bags"] is not None]
    refundable = [row["refundable"] for row in rows if row["refundable"] is not None]
    return Reservation(
        row=first.row.number,
        reference=first.row["reference"].upper(),
        owner=first.owner,
        product=product,
        people=travellers,
        tickets=tickets,
        price=price or _amount(group, "price", currency),
        cost=_amount(group, "cost", currency),
        refundable=all(refundable) if refundable else None,
        checked_bags=max(min(bags), 0) if bags else None,
        is_cancelled=first.row["status"] == "cancelled",
        booked_on=first.row["booked_on"],
    )


def _amount(group: Sequence[Part], column: str, currency: str) -> Money | None:
    """An amount that is repeated on each segment of one ticket counts once. A blank ticket is the one above."""
    amounts: dict[object, Money] = {}
    tickets: dict[tuple[Name, ...], object] = {}
    for part in group:
        names = tuple(part.names)
        tickets[names] = part.row["tickets"] or tickets.get(names)
        if price := part.row[column]:
            amounts[names, tickets[names], price] = price.money(part.row["currency"], default=currency or None)
    if not amounts:
        return None
    first, *others = amounts.values()
    if any(other.currency != first.currency for other in others):
        raise ValueError(_("One booking's amounts must be in one currency."))
    if (total := sum(others, first)).amount < 0:
        raise ValueError(_("An amount is below zero. Mark a refunded booking as cancelled instead."))
    return rounded(total)


def _product(kind: Kind, what: list[Segment | Stay], travellers: list[Person]) -> Product:
    if isinstance(stay := what[0], Stay):
        return Product(kind=kind, party=_party(travellers, stay.check_in.toordinal()), stay=stay)
    segments = sorted((one for one in what if isinstance(one, Segment)), key=lambda one: one.departs.timestamp())
    legs = [[segments[0]]]
    for before, after in pairwise(segments):
        wait = after.departs.timestamp() - before.arrives.timestamp()
        if wait < 0:
            message = _("%(one)s and %(other)s overlap for the same traveller.")
            raise ValueError(message % {"one": before.number, "other": after.number})
        goes_back = after.destination.city in {one.origin.city for one in legs[-1]}
        if wait < CONNECTION.total_seconds() and after.origin.city == before.destination.city and not goes_back:
            legs[-1].append(after)
        else:
            legs.append([after])
    party = _party(travellers, segments[0].departs.toordinal())
    return Product(kind=kind, party=party, legs=tuple(Leg(segments=tuple(leg)) for leg in legs))


def _party(travellers: list[Person], day: int) -> Party:
    """Someone with no date of birth counts as an adult, and so does the first of a party of children."""
    if len(travellers) > MOST_SEATS:
        raise ValueError(_("A booking holds at most %(most)s travellers.") % {"most": MOST_SEATS})
    ages = sorted((day - one.born_on.toordinal()) / 365.25 if one.born_on else ADULT_FROM for one in travellers)
    young = Counter(age >= CHILD_FROM for age in ages[:-1] if age < ADULT_FROM)
    return Party(adults=len(ages) - young.total(), children=young[True], infants=young[False])
