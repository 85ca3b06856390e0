"""Changes to a plan. Each touches the days concerned, and leaves the others exactly as they were."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from booking.guide.planning import checker
from booking.guide.planning.days import order_of
from booking.guide.planning.planner import Infeasible, Stock, appeal, codes_apart_from
from booking.guide.planning.values import PACES, Day, Plan
from booking.guide.values import Spot


def day_numbered(plan: Plan, number: int) -> Day:
    if number > len(plan.days):
        raise Infeasible(
            _("The plan has no day %(day)d: it ends on day %(last)d.") % {"day": number, "last": len(plan.days)}
        )
    return plan.days[number - 1]


def lighter(plan: Plan, number: int, stock: Stock) -> Plan:
    """Without the day's least appealing sight."""
    day = day_numbered(plan, number)
    if len(day.sights) == 1:
        message = _("Day %(day)d has only one sight, %(name)s, so it is as light as I can make it.")
        raise Infeasible(message % {"day": number, "name": day.sights[0].title})
    least_first = sorted(day.sights, key=lambda spot: appeal(spot, plan.brief))
    return _first_sound((one for spot in least_first for one in _without(plan, day, spot, stock)), stock, _no_way())


def fuller(plan: Plan, number: int, stock: Stock) -> Plan:
    day = day_numbered(plan, number)
    message = _("Nothing more from the guide fits on day %(day)d at this pace and budget.") % {"day": number}
    return _first_sound(_with_any(plan, day, day, stock), stock, message)


def drop(plan: Plan, spot: Spot, stock: Stock, *, replace: bool = False) -> Plan:
    """A sight that was its day's only one is replaced in any case, and a restaurant too."""
    day = next(day for day in plan.days if any(stop.spot and stop.spot.code == spot.code for stop in day.stops))
    wanted = tuple(code for code in plan.brief.wanted if code != spot.code)
    plan = _briefed(plan, wanted=wanted, dropped=(*plan.brief.dropped, spot.code))

    def attempts() -> Iterator[Plan]:
        for shorter in _without(plan, day, spot, stock):
            rest = next(one for one in shorter.days if one.date == day.date)
            if replace or not rest.sights:
                yield from _with_any(shorter, day, rest, stock)
            yield shorter

    message = _("Without %(name)s that day would be empty, and the guide has nothing else that fits it.")
    return _first_sound(attempts(), stock, message % {"name": spot.title})


def add(plan: Plan, spot: Spot, stock: Stock, number: int | None = None) -> Plan:
    """On the day named, or wherever it fits; in place of a lesser sight if no day has room. It may be a move."""
    return _placed(plan, spot, stock, [day_numbered(plan, number)] if number else plan.days)


def move(plan: Plan, spot: Spot, stock: Stock) -> Plan:
    """To whichever other day it fits best."""
    if not (others := [day for day in plan.days if spot.code not in {sight.code for sight in day.sights}]):
        raise Infeasible(_("The plan has only one day. Ask me to add another first."))
    return _placed(plan, spot, stock, others)


def _placed(plan: Plan, spot: Spot, stock: Stock, chosen: Sequence[Day]) -> Plan:
    values = {"name": spot.title}
    if any(spot.code == sight.code for day in chosen for sight in day.sights):
        raise Infeasible(_("%(name)s is already there in the plan.") % values)
    if any(spot.code == sight.code for sight in plan.sights):
        plan = drop(plan, spot, stock)
    dropped = tuple(code for code in plan.brief.dropped if code != spot.code)
    plan = _briefed(plan, wanted=(*plan.brief.wanted, spot.code), dropped=dropped)
    if not plan.brief.suits(spot):
        raise Infeasible(_("%(name)s is not listed as step-free, so I have left it out.") % values)
    if not (days := [day for day in chosen if spot.open_on(day.date, plan.brief.town.country)]):
        raise Infeasible(_("%(name)s is closed then, so I have left the plan as it is.") % values)

    def attempts() -> Iterator[Plan]:
        roomy = [one for day in days for one in _with(plan, day, day, spot, stock)]
        yield from sorted(roomy, key=lambda one: sum(day.busy_minutes**2 for day in one.days))
        for many in (1, PACES[plan.brief.pace].sights):
            swaps = [(day, _lesser(day, plan)[n : n + many]) for day in days for n in range(len(day.sights))]
            for day, out in sorted(swaps, key=lambda swap: sum(appeal(one, plan.brief) for one in swap[1])):
                if out and (rest := _laid_out(plan, day, out, stock)):
                    yield from _with(plan, day, rest, spot, stock)

    message = _("I can't fit %(name)s in within its opening hours, your pace and your budget.")
    return _first_sound(attempts(), stock, message % values)


def _lesser(day: Day, plan: Plan) -> list[Spot]:
    free = [spot for spot in day.sights if spot.code not in plan.brief.wanted]
    return sorted(free, key=lambda spot: appeal(spot, plan.brief))


def _briefed(plan: Plan, **changes: object) -> Plan:
    return plan.model_copy(update={"brief": plan.brief.model_copy(update=changes)})


def _laid_out(plan: Plan, day: Day, out: Sequence[Spot], stock: Stock) -> Day | None:
    codes = {spot.code for spot in out}
    order = [item for item in order_of(day) if isinstance(item, str) or item.code not in codes]
    return stock.scheduler(plan.brief, plan.thrifty).lay_out(day.date, order, codes_apart_from(day.date, plan.days))


def _without(plan: Plan, day: Day, spot: Spot, stock: Stock) -> Iterator[Plan]:
    if shorter := _laid_out(plan, day, [spot], stock):
        yield plan.with_day(shorter)


def _with(plan: Plan, day: Day, rest: Day, spot: Spot, stock: Stock) -> Iterator[Plan]:
    scheduler = stock.scheduler(plan.brief, plan.thrifty)
    if longer := scheduler.with_sight(day.date, rest, spot, codes_apart_from(day.date, plan.days)):
        yield plan.with_day(longer)


def _with_any(plan: Plan, day: Day, rest: Day, stock: Stock) -> Iterator[Plan]:
    used = {spot.code for spot in plan.sights}
    for spot in stock.candidates(plan.brief):
        if spot.code not in used:
            yield from _with(plan, day, rest, spot, stock)


def _no_way() -> str:
    return _("That change would break the plan's opening hours, pace or budget, so I have left it as it is.")


def _first_sound(attempts: Iterator[Plan], stock: Stock, otherwise: str) -> Plan:
    if sound := next((plan for plan in attempts if not checker.check(plan, stock.rates)), None):
        return sound
    raise Infeasible(otherwise)
