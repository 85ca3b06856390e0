"""Requests that concern only some of a party, or only one leg of a trip."""

from datetime import date

import pytest

from agents.tools.aftersales import parts
from booking.servicing.models import Task
from booking.suppliers.offers import Hop, JourneyQuery
from booking.suppliers.orders import Passenger
from booking.suppliers.readers import reader
from tests.factories.aftersales import approve, made_elsewhere, order_of, return_trip_for_two, take_first_option
from tests.factories.bookings import book
from tests.factories.customers import TravellerFactory
from tests.factories.sandbox import in_days


@pytest.fixture
def split(chat, customer):
    """Ada and Ben fly out together, and Ben comes home on another flight."""
    booking = return_trip_for_two(customer)
    chat.run("change_flight", leg="return", traveller="Ben Park", date=str(in_days(30)))
    card, together = chat.card("options"), booking.product.legs[1].segments[0].number
    other = next(row for row in card.data["items"] if row["product"]["legs"][1]["segments"][0]["number"] != together)
    chat.click(card, "select", item_id=other["id"])
    approve(chat)
    booking.refresh_from_db()
    return booking


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("change_flight", {"date": str(in_days(25))}), ("upgrade_cabin", {}), ("choose_seat", {"liking": "window"})],
)
def test_the_same_wish_for_another_traveller_is_another_task(chat, customer, tool, arguments):
    TravellerFactory(customer=customer, is_self=False, given_name="Ben", born_on=date(1990, 1, 5))
    made_elsewhere(customer)
    for name in ("Ada Park", "Ben Park", "Ben Park"):
        chat.run(tool, traveller=name, **arguments)

    assert [("Ada" in task.wanted, "Ben" in task.wanted) for task in Task.objects.order_by("pk")] == [
        (True, False),
        (False, True),
    ]


def test_an_upgrade_for_a_party_that_has_split_asks_whose(chat, split):
    assert "Who is it for" in chat.run("upgrade_cabin", leg="return", cabin="business")


def test_bags_for_a_party_that_has_split_go_on_each_travellers_own_flight(chat, split):
    chat.run("add_baggage", leg="return", traveller="everyone")
    approve(chat)

    bags = order_of(split).services
    assert {bag.segment for bag in bags} == {trip.legs[1].segments[0].number for trip in split.trips}


def test_the_buttons_for_nearby_days_keep_to_the_middle_leg(chat, customer):
    route = [("SFO", "JFK", 21), ("JFK", "MIA", 25), ("MIA", "SFO", 30)]
    hops = [Hop(origin=start, destination=end, day=in_days(days)) for start, end, days in route]
    offers = reader("sandbox").search(JourneyQuery(hops=hops))
    booking = book(customer, next(offer for offer in offers if offer.terms.change.allowed))
    chat.run("change_flight", reference=booking.product.legs[1].segments[0].number, date=str(in_days(27)))

    card = chat.case.cards.latest("created_at")
    chat.click(card, "change_flight:1")
    take_first_option(chat)

    assert [leg.departs.date() for leg in order_of(booking).product.legs] == [in_days(21), in_days(26), in_days(30)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Mary Ann Park", ["Mary Ann"]),
        ("a bag for Ann Park", ["Ann"]),
        ("bags for Ann Park and Mary Ann Park", ["Ann", "Mary Ann"]),
        ("给张伟杰加行李", ["伟杰"]),
        ("给张伟加行李", ["伟"]),
        ("给张伟和张伟杰加行李", ["伟", "伟杰"]),
    ],
)
def test_a_name_inside_another_travellers_name_is_not_a_mention(text, meant):
    names = [("Ann", "Park"), ("Mary Ann", "Park"), ("伟", "张"), ("伟杰", "张")]
    people = [Passenger(id=given, given_name=given, family_name=family, born_on=None) for given, family in names]

    assert [one.id for one in parts.mentioned(people, text)] == meant
