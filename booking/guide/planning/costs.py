"""A plan's budget, summed from its stops and rides."""

from dataclasses import dataclass

from booking.guide.planning.values import MEALS, Plan
from policy.base.money import Money
from policy.rates import Rates, convert


@dataclass(frozen=True)
class Costs:
    tickets: Money
    meals: Money
    transport: Money
    unpriced: int

    @property
    def total(self) -> Money:
        return self.tickets + self.meals + self.transport


def currency_of(plan: Plan) -> str:
    """The budget's, or else the one that most prices are in. What is free counts only where nothing costs money."""
    if plan.brief.budget is not None:
        return plan.brief.budget.currency.code
    costs = [*(stop.cost for stop in plan.stops), *(ride.cost for day in plan.days for ride in day.rides)]
    known = [cost for cost in costs if cost is not None]
    codes = [cost.currency.code for cost in list(filter(None, known)) or known]
    return max(codes, key=codes.count, default="USD")


def add_up(plan: Plan, rates: Rates) -> Costs:
    currency = currency_of(plan)
    parts = [
        [stop.cost for stop in plan.stops if stop.kind == "sight"],
        [stop.cost for stop in plan.stops if stop.kind in MEALS],
        [ride.cost for day in plan.days for ride in day.rides if ride.mode != "walk"],
    ]
    tickets, meals, transport = (
        sum((convert(cost, currency, rates) for cost in part if cost), Money(0, currency)) for part in parts
    )
    return Costs(tickets, meals, transport, sum(cost is None for part in parts for cost in part))
