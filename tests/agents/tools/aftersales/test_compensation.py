"""Which of a booking's notices a claim rests on."""

from datetime import timedelta

import pytest

from tests.factories.aftersales import flight
from tests.factories.bookings import book
from tests.factories.disruptions import morning_flight


@pytest.fixture
def return_trip(customer):
    return flight(customer, "FRA", "MAD", days=5, back=9)


def delay(sandbox, booking, segment, minutes):
    sandbox.disrupt(booking.reference, "delayed", minutes=minutes, segment=segment.number)


def test_a_short_delay_on_the_way_back_does_not_hide_a_long_one_on_the_way_out(chat, return_trip, sandbox):
    out, back = return_trip.product.segments
    delay(sandbox, return_trip, out, 240)
    delay(sandbox, return_trip, back, 20)

    assert "€250.00" in chat.run("claim_compensation")
    assert "no fixed compensation" in chat.run("claim_compensation", leg="return")


def test_a_delay_that_was_shortened_counts_as_last_reported(chat, return_trip, sandbox):
    for minutes in (240, 20):
        delay(sandbox, return_trip, return_trip.product.segments[0], minutes)

    assert "no fixed compensation" in chat.run("claim_compensation")


def test_a_claim_for_one_leg_never_rests_on_a_notice_about_the_other(chat, return_trip, sandbox, time_machine):
    out, back = return_trip.product.segments
    delay(sandbox, return_trip, out, 20)
    time_machine.move_to(return_trip.ends_at + timedelta(days=1))

    assert "€250.00" in chat.run("claim_compensation", leg="return", hours_late=5)
    letter = chat.case.cards.get(data__title__startswith="Draft claim").data["text"]
    assert f"{back.number} MAD" in letter


def test_a_delay_before_a_connection_is_not_taken_for_the_delay_on_arrival(chat, customer, sandbox):
    booking = book(customer, morning_flight(stops=1, origin="FRA", destination="SFO"))
    delay(sandbox, booking, booking.product.segments[0], 150)

    assert "How many hours late" in chat.run("claim_compensation")
    assert "€600.00" in chat.run("claim_compensation", hours_late=9)
