"""Exchange rates, as editors keep them. Nothing is converted by a guess."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from django.utils.translation import gettext as _

from policy.base.errors import Refusal
from policy.base.money import Money, rounded
from policy.models import ExchangeRate

# Units of each currency that one US dollar buys.
Rates = Mapping[str, Decimal]


class MissingRate(Refusal):
    pass


def current() -> dict[str, Decimal]:
    return {**dict(ExchangeRate.objects.values_list("currency", "per_usd")), "USD": Decimal(1)}


def lacking(currencies: Iterable[str]) -> list[str]:
    return sorted(set(currencies) - current().keys())


def convert(money: Money, currency: str, rates: Rates | None = None) -> Money:
    """Raise MissingRate if either currency has no rate. Pass `current()` to convert many amounts with one query."""
    source, target = money.currency.code, str(currency)
    if source == target:
        return money
    rates = current() if rates is None else rates
    for code in (source, target):
        if code not in rates:
            message = _("There is no exchange rate for %(currency)s, so the amount cannot be checked.")
            raise MissingRate(message % {"currency": code}, code="missing_rate")
    return rounded(Money(money.amount * rates[target] / rates[source], target))
