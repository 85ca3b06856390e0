"""schema.org reservations in a page or an email, as JSON-LD or as microdata."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from booking.imports.drafts import Draft, DraftSegment
from policy.base.text import storable
from tripdesk.mail.plain import Node, parse

Item = dict[str, Any]
KINDS = {"FlightReservation": "flight", "TrainReservation": "train", "LodgingReservation": "hotel"}
DEEPEST = 8


def drafts(text: str) -> list[Draft]:
    """One for each reservation in the markup, which has one for each traveller on each flight."""
    return [_draft(item) for item in _reservations([_json(text), *_items(parse(text))], 0)]


def _json(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    return None


def _items(node: Node) -> Iterator[Any]:
    if node.tag == "script" and "ld+json" in (node.attributes.get("type") or "").lower():
        yield _json(_content(node))
    elif "itemscope" in node.attributes:
        yield _scope(node)
    for child in node.children:
        if isinstance(child, Node):
            yield from _items(child)


def _scope(node: Node) -> Item:
    return {"@type": node.attributes.get("itemtype") or "", **dict(_properties(node))}


def _properties(node: Node) -> Iterator[tuple[str, Any]]:
    for child in node.children:
        if isinstance(child, Node):
            is_scope = "itemscope" in child.attributes
            if name := child.attributes.get("itemprop"):
                stated = next(filter(None, map(child.attributes.get, ("content", "datetime", "href"))), None)
                yield name, _scope(child) if is_scope else stated or _content(child)
            if not is_scope:
                yield from _properties(child)


def _content(node: Node) -> str:
    return "".join(child if isinstance(child, str) else _content(child) for child in node.children)


def _reservations(value: Any, depth: int) -> Iterator[Item]:
    if isinstance(value, dict) and _kind(value):
        yield value
    elif isinstance(value, dict | list) and depth < DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _reservations(inner, depth + 1)


def _kind(item: Item) -> str | None:
    return KINDS.get(_at(item, "@type").rpartition("/")[2])


def _at(item: Item, *paths: str) -> str:
    """The first of these dotted paths that leads to text."""
    for path in paths:
        value: Any = item
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
            value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, str | int | float) and (text := str(value).strip()):
            return storable(text)
    return ""


def _draft(item: Item) -> Draft:
    kind, what = _kind(item), item.get("reservationFor")
    what = what if isinstance(what, dict) else {}
    price = _at(item, "totalPrice", "totalPrice.price", "price")
    name = _at(item, "underName.name", "underName")
    name = name or f"{_at(item, 'underName.givenName')} {_at(item, 'underName.familyName')}".strip()
    shared: Item = {
        "reference": _at(item, "reservationNumber", "reservationId"),
        "kind": kind,
        "status": "cancelled" if _at(item, "reservationStatus").endswith("Cancelled") else "confirmed",
        "email": _at(item, "underName.email"),
        "travellers": filter(None, [name]),
        "tickets": filter(None, [_at(item, "ticketNumber", "reservedTicket.ticketNumber")]),
        "total": price and f"{price} {_at(item, 'priceCurrency', 'totalPrice.priceCurrency')}".strip(),
    }
    if kind != "hotel":
        return Draft(**shared, segments=(_segment(what),))
    country = _at(what, "address.addressCountry", "address.addressCountry.name")
    return Draft(
        **shared,
        hotel=_at(what, "name"),
        city=", ".join(filter(None, (_at(what, "address.addressLocality"), country))),
        address=_at(what, "address.streetAddress", "address"),
        check_in=_at(item, "checkinDate", "checkinTime")[:10],
        check_out=_at(item, "checkoutDate", "checkoutTime")[:10],
        room=_at(item, "lodgingUnitDescription"),
    )


def _segment(trip: Item) -> DraftSegment:
    def end(which: str) -> str:
        airport, station = f"{which}Airport", f"{which}Station"
        return _at(trip, f"{airport}.iataCode", f"{airport}.name", airport, f"{station}.name", station)

    return DraftSegment(
        number=_at(trip, "flightNumber", "trainNumber", "trainName"),
        carrier=_at(
            trip, "airline.iataCode", "provider.iataCode", "airline.name", "provider.name", "trainCompany.name"
        ),
        origin=end("departure"),
        destination=end("arrival"),
        departure_time=_at(trip, "departureTime"),
        arrival_time=_at(trip, "arrivalTime"),
    )
