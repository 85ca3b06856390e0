"""Bookings and spend, as staff see them on a booking's page and beside a case."""

import re
from datetime import UTC, datetime

import pytest

from booking.models import Booking
from policy import spend
from policy.models import SpendLimit
from tests.factories.bookings import approve, book, quote_for, sandbox_offer
from tests.factories.by_hand import usd, written
from tests.factories.customers import TravellerFactory
from tests.factories.imports import imported, row
from tests.factories.sandbox import train_offers
from tests.factories.teams import handed_over


def side(console, customer):
    return console.get(f"/console/cases/{handed_over(customer=customer).pk}/parts").json()["parts"]["side"]


def limit(customer, per_day):
    SpendLimit.objects.create(scope="traveller", customer_key=customer.external_id, per_day=per_day)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_spent_today_is_the_desks_day_wherever_the_reader_is(console, agent, customer, time_machine, zone):
    time_machine.move_to(datetime(2027, 3, 1, 10, 30, tzinfo=UTC))
    console.force_login(agent)
    console.cookies["tripdesk_zone"] = zone
    limit(customer, 500)
    spend.reserve(key="a purchase", amount=usd(120), spender=spend.Spender(customer.external_id))
    assert "$120.00 / $500.00" in side(console, customer)


def test_a_limit_of_nothing_is_shown(console, customer):
    limit(customer, 0)
    assert "$0.00 / $0.00" in side(console, customer)


def test_a_traveller_on_another_flight_is_shown_on_it(console):
    imported(row(), row(name="LEE/SAM MR", flight="UA200,SFO,JFK"))
    booking = Booking.objects.get()
    [(key, trip)] = booking.separate_trips.items()
    for text in (console.get(f"/console/bookings/{booking.pk}").text, side(console, booking.booker)):
        assert "UA100" in text
        assert "UA200" in text
        assert text.index(f"Only for {booking.travellers.get(pk=key)}") < text.index(trip.segments[0].number)


def test_stations_are_named_to_whoever_reads_or_tickets_a_train(console, customer):
    train = train_offers()[0].product
    booking = approve(written(customer, usd(50), product=train)).booking
    for path in (f"bookings/{booking.pk}", f"fulfilment/{booking.attempts.get().pk}"):
        assert train.segments[0].origin.name in console.get(f"/console/{path}").text


def test_a_price_that_we_were_not_told_is_not_shown_as_zero(console):
    imported(row())
    booking = Booking.objects.get()
    pages = [console.get(f"/console/{path}").text for path in ("bookings", f"bookings/{booking.pk}")]
    trips = re.search(r'<article class="trip">.*</article>', side(console, booking.booker), re.DOTALL)[0]
    assert ["$0.00" in text for text in (*pages, trips)] == [False] * 3


def test_a_status_has_one_colour_everywhere(console, customer):
    approve(quote_for(customer, sandbox_offer(holdable=True), hold=True))
    badge = re.compile(r'<span class="badge \w*">Held<')
    assert badge.search(side(console, customer))[0] == badge.search(console.get("/console/bookings").text)[0]


@pytest.mark.parametrize(
    ("given", "family", "asked"),
    [("Jo", "van der Berg", "Van der Berg"), ("Jo", "van der Berg", "Jo van der Berg"), ("Jo", "Lee", "Jo Lee")],
)
def test_a_booking_is_found_by_a_surname_of_any_length(console, customer, given, family, asked):
    booking = book(customer)
    booking.travellers.update(given_name=given, family_name=family)
    assert booking.reference in console.get("/console/bookings", {"q": asked}).text


def test_a_chinese_name_reads_family_name_first(console):
    booking = book(TravellerFactory(given_name="小明", family_name="王").customer)

    for page in (console.get("/console/bookings"), console.get(f"/console/bookings/{booking.pk}")):
        assert "王小明" in page.text
        assert "小明 王" not in page.text
