"""A product and its terms, in the words that a card shows."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from booking.servicing.wording import head_counts
from booking.suppliers.offers import Cabin, FareRule, Kind, Leg, Product, Terms
from policy.base import languages
from policy.base.money import display


@dataclass(frozen=True)
class Mark:
    text: str
    tone: str = ""


def cabin_name(cabin: Cabin, kind: Kind = Kind.FLIGHT) -> str:
    if kind == Kind.TRAIN:
        names = [pgettext("train", "Second class"), pgettext("train", "First class")]
        names += [pgettext("train", "Business class"), pgettext("train", "Premier class")]
    else:
        names = [_("Economy"), _("Premium economy"), _("Business"), _("First class")]
    return names[cabin.rank]


def outline(product: Product) -> dict[str, Any]:
    return {
        "product": product,
        "legs": [_leg(leg, product.kind) for leg in product.legs],
        "party": _(", ").join(head_counts(**dict(product.party))),
        "chinese": languages.in_chinese(),
    }


def _leg(leg: Leg, kind: Kind) -> dict[str, Any]:
    segments, by_air = leg.segments, kind == Kind.FLIGHT
    stops = [segment.destination for segment in segments[:-1]]
    if not stops:
        stops_text = _("Nonstop") if by_air else _("Direct")
    elif by_air:
        stops_text = ngettext("%(count)d stop", "%(count)d stops", len(stops)) % {"count": len(stops)}
    else:
        stops_text = ngettext("%(count)d change", "%(count)d changes", len(stops)) % {"count": len(stops)}
    days = (leg.arrives.date() - leg.departs.date()).days
    return {
        "leg": leg,
        "carriers": " · ".join(dict.fromkeys(segment.carrier_name for segment in segments)),
        "operators": _(", ").join(dict.fromkeys(segment.operated_by for segment in segments if segment.operated_by)),
        "numbers": ", ".join(segment.number for segment in segments),
        "cabins": " / ".join(dict.fromkeys(cabin_name(segment.cabin, kind) for segment in segments)),
        "origin": leg.origin.code if by_air else leg.origin.name,
        "destination": leg.destination.code if by_air else leg.destination.name,
        "stops": stops_text,
        "via": ", ".join(stop.code if by_air else stop.name for stop in stops),
        "days": f"{days:+d}" if days else "",
        "segments": list(zip(segments, [*leg.layovers, None], strict=True)),
    }


def marks(terms: Terms, *, detailed: bool) -> list[Mark]:
    """What a supplier has not said is shown as not stated, never as a no."""
    found = [Mark(terms.fare_name)] if terms.fare_name else []
    if bags := terms.checked_bags:
        found.append(Mark(ngettext("%(count)d checked bag", "%(count)d checked bags", bags) % {"count": bags}, "good"))
    elif bags == 0:
        found.append(Mark(_("No checked bag")))
    if terms.cabin_bags == 0:
        found.append(Mark(_("No cabin bag"), "warn"))
    elif detailed and (bags := terms.cabin_bags):
        found.append(Mark(ngettext("%(count)d cabin bag", "%(count)d cabin bags", bags) % {"count": bags}))
    if due := terms.due_at_property:
        found.append(Mark(_("Plus %(amount)s to pay at the hotel") % {"amount": display(due)}, "warn"))
    found.append(_refund(terms.refund, detailed))
    if detailed and terms.change.allowed is not None:
        found.append(_change(terms.change))
    if detailed and terms.grace_hours:
        found.append(Mark(_("Full refund within %(hours)d hours of booking") % {"hours": terms.grace_hours}, "good"))
    return found


def _refund(rule: FareRule, detailed: bool) -> Mark:
    if not rule.allowed:
        return Mark(_("Refund terms not stated") if rule.allowed is None else _("Non-refundable"))
    text = _("Refundable, %(fee)s fee") % {"fee": display(rule.fee)} if rule.fee else _("Refundable")
    return Mark(_until(text, rule) if detailed else text, "" if rule.fee else "good")


def _change(rule: FareRule) -> Mark:
    if not rule.allowed:
        return Mark(_("No changes"))
    if rule.fee:
        return Mark(_until(_("Changes, %(fee)s fee") % {"fee": display(rule.fee)}, rule))
    return Mark(_until(_("Changes allowed") if rule.fee is None else _("No change fee"), rule), "good")


def _until(text: str, rule: FareRule) -> str:
    if not rule.until:
        return text
    when = languages.moment(rule.until) + ("" if rule.until.utcoffset() else " UTC")
    return _("%(rule)s until %(when)s") % {"rule": text, "when": when}
