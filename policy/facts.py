"""All that policy knows of a trip. Facts are stored with each decision, so a field added later needs a default.

None, or an empty name, means "not known": a rule that needs such a fact applies as if it were broken.
"""

from datetime import date
from typing import Literal

from policy.base.money import Amount
from policy.base.values import Value

CABINS = ("economy", "premium_economy", "business", "first")


class Carrier(Value):
    code: str = ""
    name: str = ""


class Place(Value):
    city: str = ""  # in English, as the desk's list of places names it
    country: str = ""  # ISO 3166-1 alpha-2


class LegFacts(Value):
    """One direction of a journey."""

    cabin: str | None = None  # the highest on the leg, one of CABINS; on a train, second class is economy
    minutes: int | None = None  # in the air or on the rails, without the waits between
    stops: int = 0
    origin: Place | None = None
    destination: Place | None = None


class TripFacts(Value):
    kind: Literal["flight", "hotel", "train", "ticket"]
    total: Amount | None = None  # what the customer pays for the whole party
    travellers: int = 1
    booked_on: date | None = None
    starts_on: date | None = None
    refundable: bool | None = None
    places: tuple[Place, ...] = ()  # where the trip arrives, connections included, or where the hotel stands
    legs: tuple[LegFacts, ...] = ()
    carriers: tuple[Carrier, ...] = ()
    lowest_fare: Amount | None = None  # see `with_lowest_fares`
    hotel: str = ""
    nights: int | None = None
    rooms: int = 1

    @property
    def stops(self) -> int:
        return sum(leg.stops for leg in self.legs)

    @property
    def destinations(self) -> tuple[Place, ...]:
        """Where the journey is to, without connections and the way home. All its places, if its legs do not say."""
        ends = [leg.destination for leg in self.legs if leg.destination]
        if not ends or len(ends) < len(self.legs):
            return self.places
        return tuple(ends[:-1] if len(ends) > 1 and ends[-1] == self.legs[0].origin else ends)


def with_lowest_fares(trips: list[TripFacts]) -> list[TripFacts]:
    """Give each result of one search its lowest logical fare: the cheapest of them that has no more stops."""
    cheapest: dict[tuple[str, int], Amount] = {}
    for trip in trips:
        if trip.total is not None:
            key = (trip.total.currency.code, trip.stops)
            cheapest[key] = min(cheapest.get(key, trip.total), trip.total)

    def lowest(trip: TripFacts) -> Amount | None:
        if trip.total is None:
            return None
        code = trip.total.currency.code
        return min(fare for (currency, stops), fare in cheapest.items() if currency == code and stops <= trip.stops)

    return [trip.model_copy(update={"lowest_fare": lowest(trip)}) for trip in trips]
