import pytest

from booking.models import Quote
from booking.servicing.models import Task
from policy.base.errors import Refusal
from policy.base.money import Money
from tests.factories.aftersales import approve, facts, flight, order_of, return_trip_for_two
from tests.factories.sandbox import in_days
from tripdesk.widget import rendering


def services(booking):
    assert order_of(booking).services == booking.services
    return [(one.kind, one.detail or one.quantity) for one in booking.services]


def seats(chat, state):
    return [s["name"] for row in chat.card("seat_map").data["rows"] for s in row["seats"] if s["state"] == state]


def test_choose_seat_from_the_map(chat, booking):
    chat.say("let me see the seat map")
    card, free, taken = chat.card("seat_map"), seats(chat, "free")[0], seats(chat, "taken")[0]
    assert f'value="{free}"' in rendering.card(card.snapshot(), as_staff=False)
    with pytest.raises(Refusal):
        chat.click(card, "pick", seat=taken)
    assert "isn't available" in chat.say(f"I want seat {taken}")

    chat.click(card, "pick", seat=free)
    approve(chat)

    assert services(booking) == [("seat", free)]
    assert f"has seat {free}" in chat.run("choose_seat")


def test_choose_seat_by_liking(chat, booking):
    chat.say("我想选个靠窗的座位")
    approve(chat)

    assert services(booking)[0][1][-1] in "AF"


def test_add_baggage_up_to_the_airlines_limit(chat, booking):
    paid = booking.price
    chat.say("add 2 checked bags to my flight")
    assert "Ada Park: 2 extra checked bags" in chat.card("quote").data["notes"]
    approve(chat)

    assert "不允许" in chat.say("再加购5件托运行李")
    assert (services(booking), booking.price) == ([("bag", 2)], paid + Money(70, "USD"))


def test_add_baggage_asks_whose_and_prices_one_leg(chat, customer):
    booking = return_trip_for_two(customer)
    assert "Who is it for" in chat.say("add a bag for the way home")
    chat.say("Ben Park")
    approve(chat)

    [bag] = order_of(booking).services
    assert bag.passenger_id == str(customer.travellers.get(given_name="Ben").pk)
    assert bag.segment == booking.product.legs[1].segments[0].number


def test_outsize_baggage_goes_to_staff(chat, booking):
    chat.say("I need to add my golf clubs to the booking")

    assert "golf" in Task.objects.get().wanted and services(booking) == []


def test_baggage_allowance_is_the_fares_own(chat, booking):
    assert "1 checked bag" in chat.say("how many bags can I take?")
    assert facts(chat)["One more checked bag"] == "$35.00" and services(booking) == []


def test_general_questions_need_no_booking(visitor):
    assert "depends on the airline" in visitor.say("how many bags can I take?")
    assert "own rules" in visitor.run("fare_rules")
    assert "baggage desk" in visitor.say("the airline lost my suitcase")
    assert "取决于航线" in visitor.say("航班延误怎么索赔")


def test_baggage_allowance_of_the_options_on_show(chat):
    chat.run("search_flights", origin="SFO", destination="JFK", date=str(in_days(21)))
    chat.run("baggage_allowance")

    assert len(facts(chat)) == len(chat.card("options").data["items"])


def test_correct_name_reaches_the_ticket_and_the_profile_but_not_another_person(chat, customer, booking):
    assert "another person" in chat.say("the name on my ticket is wrong, it should be John Smith")
    assert "What should the name be" in chat.run("correct_name")
    chat.say("adah park")
    approve(chat)

    assert order_of(booking).passengers[0].given_name == customer.travellers.get().given_name == "Adah"


def test_add_infant_under_two_and_one_to_a_lap(chat, booking):
    assert "ticket of their own" in chat.run("add_infant", born_on=str(in_days(-720)))
    chat.say("我想给机票加一个婴儿")
    chat.click(chat.card("ask"), "submit", values={"name": "Mia Park", "born_on": str(in_days(-200))})
    approve(chat)

    assert order_of(booking).product.party.infants == 1 and booking.travellers.filter(given_name="Mia").exists()
    assert "每名婴儿" in chat.run("add_infant")


def test_special_request_is_a_free_quote_made_once(chat, booking):
    chat.say("can I get a vegetarian meal and a wheelchair")
    approve(chat)

    assert "已经有" in chat.say("帮我申请个轮椅")
    assert services(booking) == [("request", "VLML"), ("request", "WCHR")]
    assert not Quote.objects.get(kind="service").total


def test_special_request_that_needs_clearance_goes_to_staff(chat, booking):
    assert "passed this to our team" in chat.say("I need a gluten free meal and I have a severe nut allergy")
    assert "nut allergy" in Task.objects.get().wanted and services(booking) == []


def test_a_family_name_of_two_characters_stays_whole(chat, customer):
    customer.travellers.update(given_name="娜", family_name="欧阳")
    booking = flight(customer)
    assert "nothing to correct" in chat.run("correct_name", name="欧阳娜")

    chat.run("correct_name", name="欧阳娜娜")
    approve(chat)
    chat.run("add_infant", name="欧阳小米", born_on=str(in_days(-200)))
    approve(chat)

    assert set(booking.travellers.values_list("family_name", "given_name")) == {("欧阳", "娜娜"), ("欧阳", "小米")}


def test_hotels_on_show_do_not_hide_the_flights_baggage_allowance(chat, booking):
    chat.say(f"find a hotel in New York on {in_days(21):%B %d} for 2 nights")
    assert chat.card("options").data["kind"] == "hotel"

    assert "1 checked bag" in chat.run("baggage_allowance")
