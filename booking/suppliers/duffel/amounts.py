"""Duffel writes money as two fields, `X_amount` and `X_currency`, either of which may be null."""

from booking.suppliers.duffel.client import Json
from policy.base.money import Money, from_json


def amount(data: Json, name: str) -> Money:
    return from_json({"amount": data[f"{name}_amount"], "currency": data[f"{name}_currency"]})


def known_amount(data: Json, name: str) -> Money | None:
    return None if data.get(f"{name}_amount") is None else amount(data, name)


def from_balance(money: Money) -> Json:
    """Unrounded: Duffel wants its own total back, with any decimals that the desk does not show in that currency."""
    return {"type": "balance", "amount": f"{money.amount:f}", "currency": money.currency.code}
