"""The trouble in a sentence, for the traveller and for staff."""

from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from booking.disruption.models import Cause, Recovery, Trouble
from booking.places.names import localised
from booking.suppliers.offers import Leg, Segment
from policy.base.languages import day, moment


def headline(recovery: Recovery) -> str:
    values = {"reference": recovery.booking.reference, "day": day(recovery.trip.starts.date())}
    if stay := localised(recovery.trip).stay:
        values["hotel"] = stay.hotel.name
        if recovery.kind == Trouble.HOTEL_LOST_BOOKING:
            return _("%(hotel)s has no record of your booking %(reference)s for %(day)s.") % values
        return _("%(hotel)s cannot honour your booking %(reference)s for %(day)s as it was made.") % values
    segment = recovery.segment
    delay = recovery.delay_of(segment)
    values |= {
        "flight": f"{segment.number} {segment.origin.code} → {segment.destination.code}",
        "day": day(segment.departs.date()),
        "delay": duration(recovery.delays.get(segment.number, 0)),
        "time": from_departure(segment, delay),
    }
    if recovery.kind == Trouble.CANCELLED:
        said = [_("%(flight)s on %(day)s (booking %(reference)s) has been cancelled.") % values]
    elif delay:
        said = [_("%(flight)s (booking %(reference)s) is delayed by %(delay)s, and now leaves %(time)s.") % values]
    elif recovery.kind == Trouble.DELAYED:
        said = [_("%(flight)s on %(day)s (booking %(reference)s) is now expected on time.") % values]
    else:
        said = [_("The schedule of %(flight)s on %(day)s (booking %(reference)s) has changed.") % values]
    if recovery.cause == Cause.WEATHER:
        said.append(_("The reason given is the weather."))
    if recovery.kind != Trouble.CANCELLED and (missed := recovery.missed):
        connection = {"flight": missed.number, "airport": missed.origin.code}
        said.append(_("That leaves too little time to catch %(flight)s at %(airport)s.") % connection)
    return " ".join(said)


def from_departure(segment: Segment, shift: timedelta) -> str:
    """What the airport's clock shows that long after the departure, even if the clocks change in between."""
    return moment((segment.departs.astimezone(UTC) + shift).astimezone(ZoneInfo(segment.origin.timezone)))


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [_("%(count)d h") % {"count": hours}] if hours else []
    return " ".join(parts + ([_("%(count)d min") % {"count": rest}] if rest or not hours else []))


def timetable(leg: Leg) -> str:
    """UA12 SFO Fri 5 Mar 07:00 → JFK Fri 5 Mar 15:30."""
    numbers = "+".join(segment.number for segment in leg.segments)
    return f"{numbers} {leg.origin.code} {moment(leg.departs)} → {leg.destination.code} {moment(leg.arrives)}"
