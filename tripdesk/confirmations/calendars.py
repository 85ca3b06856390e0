"""Flights and stays in an ICS file. It has no fields for them, so they are looked for in each event's words."""

import re
from datetime import date, datetime
from typing import Any

from booking.imports.drafts import Draft, DraftSegment
from booking.places import airports

CALENDAR = re.compile(r"BEGIN:VCALENDAR.*END:VCALENDAR", re.DOTALL)
FLIGHT = re.compile(r"(?<![A-Z0-9])((?:[A-Z][A-Z0-9]|\d[A-Z]) ?\d{1,4})(?![A-Z0-9:])")
CODE = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
REFERENCE = re.compile(
    r"(?i:confirmation|reference|locator|PNR|booking|reservation|确认号|订单号|预订号)"
    r"(?i: code| number| no\.?| reference)?[ :：#]{0,4}([A-Z0-9][A-Z0-9-]{4,19})(?![A-Za-z0-9])"
)
TRAVELLER = re.compile(r"(?im)^(?:passengers?|travell?ers?|guests?|乘机人|旅客|入住人)(?: names?)? ?[:：] ?(.+)$")
STAY = re.compile(r"(?i)hotel|stay at|check-?in|酒店|入住")
MOST_EVENTS = 100


def drafts(text: str) -> list[Draft]:
    from icalendar import Calendar

    if not (found := CALENDAR.match(text, max(text.find("BEGIN:VCALENDAR"), 0))):
        return []
    try:
        calendars = Calendar.from_ical(found[0], multiple=True)
        events = [event for calendar in calendars for event in calendar.walk("VEVENT")]
        return list(filter(None, map(_draft, events[:MOST_EVENTS])))
    except (ValueError, OSError):  # a zone's name is opened as a file
        return []


def _draft(event: Any) -> Draft | None:
    summary, place, notes = (str(event.get(name, "")) for name in ("SUMMARY", "LOCATION", "DESCRIPTION"))
    words = "\n".join((summary, place, notes))
    start, end = (getattr(event.get(name), "dt", None) for name in ("DTSTART", "DTEND"))
    reference = REFERENCE.search(words)
    shared: dict[str, Any] = {
        "reference": reference and reference[1],
        "travellers": [name.strip() for name in TRAVELLER.findall(words)],
        "status": "cancelled" if event.get("STATUS") == "CANCELLED" else "confirmed",
    }
    codes = [code for code in dict.fromkeys(CODE.findall(words)[:20]) if code != "PNR" and airports.airport(code)]
    if (flight := FLIGHT.search(words)) and (len(codes) > 1 or not STAY.search(summary)):
        origin, destination = codes[:2] if len(codes) > 1 else ("", "")
        times = {"departure_time": _written(start), "arrival_time": _written(end)}
        segment = DraftSegment(number=flight[1], origin=origin, destination=destination, **times)
        return Draft(**shared, kind="flight", segments=(segment,))
    if STAY.search(summary):
        name = re.sub(r"(?i)^(?:stay at|check-?in(?: at)?|hotel ?:|入住)[ :：]*", "", summary)
        days = {"check_in": _written(start)[:10], "check_out": _written(end)[:10]}
        return Draft(**shared, kind="hotel", hotel=name, address=place, **days)
    return None


def _written(moment: object) -> str:
    if isinstance(moment, datetime):
        return moment.isoformat(" ", "minutes")
    return moment.isoformat() if isinstance(moment, date) else ""
