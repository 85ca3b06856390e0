"""Places from whatever the customer called them: a town for any search, and the two ends of a flight."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from agents.tools.runs import Ask, Choice
from booking.places import airports, gazetteer, names
from booking.places.values import Place, distance_km

# How far from the middle of a city its airports and sights may lie.
CITY_KM = 70


@dataclass(frozen=True)
class End:
    place: Place
    note: str = ""

    @property
    def title(self) -> str:
        return f"{self.place.city_title} ({self.place.code})" if self.place.kind == "airport" else self.place.title

    @property
    def airports(self) -> set[str]:
        return {*self.place.airports, self.place.code}


class NoAirport(Ask):
    """Asks which of the nearest airports would do."""


def place_named(text: str, argument: str) -> Place:
    """Asks when the name is ambiguous or unknown."""
    found = gazetteer.resolve(text)
    if found.place:
        return found.place
    values = {"name": text[:60]}
    if found.choices:
        raise Ask(argument, _("Which %(name)s do you mean?") % values, _choices(found.choices))
    question = _("I don't know a place called “%(name)s”. Which city or airport do you mean?") % values
    raise Ask(argument, question, _choices(found.near_misses))


def town_named(text: str, argument: str) -> Place:
    """Like `place_named`, but a country or a region is too wide."""
    place = place_named(text, argument)
    # One with a flight code of its own, such as Bali, is a destination in itself.
    if place.kind in ("country", "region") and not place.code:
        cities = gazetteer.main_cities(place)
        if len(cities) == 1:
            return cities[0]
        raise _which_city(place, argument)
    return place


def city_of(place: Place) -> Place:
    if place.kind not in ("airport", "district", "landmark") or not place.city:
        return place
    found = gazetteer.resolve(f"{place.city}, {place.country}")
    cities = [city for city in (found.place, *found.choices) if city and distance_km(city, place) <= CITY_KM]
    return cities[0] if cities else place


def end_named(text: str, argument: str) -> End:
    place = place_named(text, argument)
    if served := airports.serving(place):
        values = {"place": place.title, "served": served.title, "km": round(distance_km(place, served))}
        note = _("The nearest flights for %(place)s use %(served)s, %(km)d km away.") % values
        return End(served, "" if served == place else note)
    if place.kind in ("country", "region"):
        raise _which_city(place, argument)
    near = [
        Choice(
            value=found.place.id, label=_("%(airport)s (%(km)d km)") % {"airport": found.place.title, "km": found.km}
        )
        for found in airports.nearest_airports(place)
    ]
    values = {"place": place.title, "near": _(", ").join(choice.label for choice in near)}
    if not near:
        raise NoAirport(argument, _("%(place)s has no airport nearby. Which other city would do?") % values)
    question = _("%(place)s has no airport with scheduled flights. The nearest are %(near)s. Which would suit you?")
    raise NoAirport(argument, question % values, tuple(near))


def _which_city(area: Place, argument: str) -> Ask:
    question = _("Which city in %(place)s?") % {"place": area.title}
    return Ask(argument, question, _choices(tuple(gazetteer.main_cities(area))))


def _choices(places: tuple[Place, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(value=place.id, label=names.label(place)) for place in places)
