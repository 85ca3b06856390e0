from datetime import timedelta

import pytest

from booking.models import Quote
from booking.servicing.models import Task
from tests.factories.aftersales import (
    approve,
    flight,
    made_elsewhere,
    order_of,
    return_trip_for_two,
    take_first_option,
    unchangeable_flight,
)
from tests.factories.bookings import book
from tests.factories.sandbox import hotel_offers, in_days, train_offers


def choose(chat):
    return take_first_option(chat) if chat.case.cards.filter(type="options").exists() else approve(chat)


@pytest.fixture
def stay(customer):
    return book(customer, next(offer for offer in hotel_offers(nights=3) if offer.terms.refund.allowed))


@pytest.mark.parametrize("words", ["please change my flight to {:%B %d}", "我要改签到{0.month}月{0.day}日"])
def test_change_flight_charges_the_fee_and_the_difference(chat, booking, sandbox, words):
    paid, fee = booking.price, booking.terms.change.fee
    chat.say(words.format(in_days(24)))
    assert sandbox.write_calls() == 1

    choose(chat)

    order, quote = order_of(booking), Quote.objects.get(kind="change")
    assert order.product.starts.date() == booking.product.starts.date() == in_days(24)
    assert booking.price == paid + quote.total and quote.lines[-1].amount == fee


def test_change_flight_asks_for_the_day_and_counts_days_from_the_booked_one(chat, booking):
    assert "Which day" in chat.say("I need to change my flight")
    chat.say("push my flight back by two days")
    choose(chat)

    assert order_of(booking).product.starts.date() == in_days(23)


def test_change_flight_moves_one_leg_of_one_traveller(chat, customer):
    booking = return_trip_for_two(customer)
    before = booking.product
    chat.say(f"change the return flight to {in_days(30):%B %d} for Ben only")
    choose(chat)

    order, ben = order_of(booking), str(customer.travellers.get(given_name="Ben").pk)
    assert order.product == before and list(booking.separate_trips) == [ben]
    assert [leg.departs.date() for leg in order.separate_trips[ben].legs] == [in_days(21), in_days(30)]


def test_change_flight_says_no_on_a_fare_without_changes(chat, customer, sandbox):
    unchangeable_flight(customer)

    assert "doesn't allow changes" in chat.say("can I move my flight to a different day")
    assert (sandbox.write_calls(), Quote.objects.count()) == (1, 1)


def test_a_booking_made_elsewhere_is_changed_by_staff_and_asking_twice_makes_one_task(chat, customer):
    booking = made_elsewhere(customer)
    for _ in range(2):
        assert "passed this to our team" in chat.run("change_flight", date=str(in_days(25)))

    task = Task.objects.get()
    assert (task.booking, task.origin, task.kind) == (booking, str(chat.case.pk), "change_flight")
    assert task.due_at < booking.starts_at


@pytest.mark.parametrize(
    ("words", "shift"),
    [
        ("extend my hotel stay by 2 nights", (0, 2)),
        ("酒店想多住一晚", (0, 1)),
        ("能提前一天退房吗", (0, -1)),
        ("move my hotel booking to {:%B %d}", (7, 7)),
    ],
)
def test_change_stay_reads_the_new_dates(chat, stay, words, shift):
    old = stay.product.stay
    chat.say(words.format(in_days(28)))
    approve(chat)

    new = order_of(stay).product.stay
    assert (new.check_in - old.check_in, new.check_out - old.check_out) == tuple(map(timedelta, shift))
    assert stay.product.stay == new


def test_change_stay_refuses_no_nights_and_leaves_another_room_to_staff(chat, stay, sandbox):
    assert "1 to 30 nights" in chat.run("change_stay", how="shorten", nights=3)
    chat.say("can I change my hotel booking to a bigger room")

    assert "bigger room" in Task.objects.get().wanted and sandbox.write_calls() == 1


def test_change_train_moves_it_but_not_into_the_past(chat, customer):
    booking = book(customer, train_offers()[0])
    assert "has passed" in chat.run("change_train", date=str(in_days(-3)))

    chat.say(f"火车票改签到{in_days(23).month}月{in_days(23).day}日")
    choose(chat)

    assert order_of(booking).product.starts.date() == booking.product.starts.date() == in_days(23)


def test_upgrade_cabin_keeps_the_flight_and_refuses_the_same_cabin(chat, booking):
    number = booking.product.segments[0].number
    chat.say("upgrade my flight to business class")
    approve(chat)

    assert [(part.number, part.cabin) for part in order_of(booking).product.segments] == [(number, "business")]
    assert "不算升舱" in chat.say("我想升舱到商务舱")


def test_cancel_booking_never_takes_one_leg_or_one_traveller_for_the_whole(chat, customer, sandbox):
    booking = return_trip_for_two(customer)
    for words in ("cancel my return flight", "cancel the ticket for Ben"):
        assert "only cancel a whole booking" in chat.say(words)
    chat.press(chat.card("action"), "only that part")
    assert "Ben" in Task.objects.get().wanted and sandbox.write_calls() == 1

    chat.say("取消整个订单")
    approve(chat)

    assert order_of(booking).status == booking.status == "cancelled"


def test_cancel_booking_made_elsewhere_says_that_it_is_not_cancelled(chat, customer):
    booking = made_elsewhere(customer)

    assert "not cancelled yet" in chat.say("cancel my booking")
    booking.refresh_from_db()
    assert (booking.status, Task.objects.get().kind) == ("confirmed", "cancel_booking")


def test_a_cancelled_booking_cannot_be_amended(chat, customer):
    booking = flight(customer)
    chat.run("cancel_booking")
    approve(chat)

    for tool in ("change_flight", "choose_seat", "add_baggage", "upgrade_cabin", "add_infant", "check_in"):
        assert "can't do that now" in chat.run(tool, reference=booking.reference), tool


@pytest.mark.parametrize("offset", ["Z", "+08:00"])
def test_a_time_written_with_an_offset_is_the_airports_own(chat, booking, offset):
    times = {"depart_after": f"09:00:00{offset}", "depart_before": f"20:00:00{offset}"}
    chat.run("change_flight", date=in_days(23).isoformat(), **times)

    items = chat.card("options").data["items"]
    assert items and all(
        "09:00" <= one["product"]["legs"][0]["segments"][0]["departs"][11:16] <= "20:00" for one in items
    )
