"""What every kind of sandbox stock shares: seeded chance, sample exchange rates and the making of an offer."""

import hashlib
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.timezone import now

from booking.places import tables
from booking.suppliers.offers import Offer, Product, Terms
from policy.base.money import Money, rounded

NAME = "sandbox"
LIFETIME = timedelta(minutes=30)
HORIZON = timedelta(days=730)


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr((settings.TRIPDESK_SANDBOX_SEED, parts)).encode(), digest_size=8).hexdigest()


def chance(*parts: object) -> float:
    """A number from 0 up to 1 that depends only on the seed and the parts."""
    return int(digest(*parts), 16) / 2**64


def rows(name: str) -> list[dict[str, str]]:
    return tables.rows(name, Path(__file__).parent / "data")


@cache
def rates() -> dict[str, Decimal]:
    return {row["currency"]: Decimal(row["per_usd"]) for row in rows("rates")}


@cache
def price_level(country: str) -> float:
    """How dear a night or a ticket is, beside one in the United States."""
    return next((float(row["level"]) for row in rows("price_levels") if country in row["countries"].split()), 0.5)


def sells(day: date, zone: str) -> bool:
    return timedelta() <= day - local(now(), zone).date() <= HORIZON


def lapsed(offer: Offer) -> bool:
    """A stay or a visit can still be bought once it has begun."""
    product = offer.product
    return now() >= min(offer.expires_at, product.starts if product.legs else product.ends)


def priced(dollars: float, currency: object) -> Money:
    """In whole units of the currency, or in dollars when the sandbox has no rate for it."""
    code = str(currency) if str(currency) in rates() else "USD"
    return rounded(Money(round(dollars * float(rates()[code])), code))


def share(money: Money, part: float) -> Money:
    return rounded(Money(round(float(money.amount) * part), money.currency))


def local(moment: datetime, zone: str) -> datetime:
    """With a fixed offset, so that sums and comparisons are the same before and after it is stored."""
    there = moment.astimezone(UTC).astimezone(ZoneInfo(zone))
    return there.replace(tzinfo=timezone(there.utcoffset() or timedelta()), fold=0)


def offer(
    product: Product, terms: Terms, cost: Money, *, identity: object, tax: float, holdable: bool = False
) -> Offer:
    party = product.party
    return Offer(
        supplier=NAME,
        id=f"off_{digest(identity, terms.fare_name, party.adults, party.children, party.infants, cost.currency.code)}",
        product=product,
        terms=terms,
        cost=cost,
        taxes=share(cost, tax),
        expires_at=now() + LIFETIME,
        holdable=holdable,
    )
