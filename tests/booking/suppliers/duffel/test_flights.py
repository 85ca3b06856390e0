from datetime import date, datetime, timedelta

import pytest

from booking.suppliers.offers import Cabin, FareRule, Party
from booking.suppliers.orders import ChangeRequest, OrderStatus, Service
from booking.suppliers.protocol import Rejected, SoldOut, Unsupported
from policy.base.money import Money
from tests.booking.suppliers.conformance.harness import ADA, day, flight_query
from tests.support.duffel.envelope import moment, priced

NO_CONTACT = {"email": "", "phone": ""}
CHILD = ADA.model_copy(update={"id": "42", "given_name": "Byron", "age_group": "child", "gender": "m", **NO_CONTACT})
INFANT = ADA.model_copy(update={"id": "43", "given_name": "Anne", "age_group": "infant", **NO_CONTACT})
PASSPORT = {"document_number": "X1234567", "document_country": "US", "document_expires_on": date(2040, 1, 1)}


def usd(amount):
    return Money(amount, "USD")


@pytest.fixture
def offer(supplier):
    return supplier.offer()


@pytest.fixture
def round_trip(supplier):
    return supplier.writer.book(supplier.reader.search(flight_query("SFO", "JFK", "SFO"))[1], [ADA], key="k")


def test_a_family_is_matched_to_the_offers_places_and_shares_its_contact(supplier, duffel):
    offer = supplier.reader.search(flight_query(party=Party(adults=1, children=1, infants=1)))[1]

    order = supplier.writer.book(offer, [INFANT, CHILD, ADA], key="k")

    assert [(one.id, one.age_group) for one in order.passengers] == [("43", "infant"), ("42", "child"), ("41", "adult")]
    assert {one.phone for one in order.passengers} == {"+14155550100"}
    assert order.product.party == offer.product.party
    assert supplier.reader.changes(order, ChangeRequest(day=day(33)))[0].product.party == offer.product.party


@pytest.mark.parametrize(
    ("ages", "party"),
    [
        ((30, 11, 1), Party(adults=1, children=1, infants=1)),
        ((30, 12, 2), Party(adults=2, children=1)),
        ((9,), Party()),
    ],
)
def test_the_party_of_an_order_made_elsewhere_follows_from_birth_dates(supplier, duffel, round_trip, ages, party):
    kept, home = duffel.things[round_trip.id], round_trip.product.legs[-1].departs.date()
    kept["metadata"] = None
    kept["passengers"] = [
        {**kept["passengers"][0], "id": f"pas_{age}", "born_on": f"{home.year - age}-01-01"} for age in ages
    ]

    assert supplier.reader.order(round_trip.id).product.party == party


def test_a_traveller_with_only_a_local_number_shares_the_partys_international_one(supplier):
    offer = supplier.reader.search(flight_query(party=Party(adults=1, children=1)))[0]

    order = supplier.writer.book(offer, [CHILD.model_copy(update={"phone": "138 0013 8000"}), ADA], key="k")

    assert {one.phone for one in order.passengers} == {"+14155550100"}


@pytest.mark.parametrize(
    ("travellers", "cause"),
    [
        ([ADA, CHILD], "party"),
        ([ADA.model_copy(update={"gender": ""})], "gender"),
        ([ADA.model_copy(update={"phone": "415 555 0100"})], "country code"),
    ],
)
def test_travellers_that_duffel_would_refuse_are_named_and_not_sent(supplier, duffel, offer, travellers, cause):
    with pytest.raises(Rejected, match=cause):
        supplier.writer.book(offer, travellers, key="k")

    assert not duffel.calls("POST", "/air/orders")


@pytest.mark.parametrize(("destination", "passports"), [("JFK", 0), ("LHR", 1)])
def test_an_airline_gets_only_the_documents_and_memberships_it_asks_for(supplier, duffel, destination, passports):
    traveller = ADA.model_copy(update={**PASSPORT, "loyalty": {"ZZ": "77", "UA": "88"}})

    order = supplier.writer.book(supplier.reader.search(flight_query("SFO", destination))[0], [traveller], key="k")

    sent = duffel.things[order.id]["passengers"][0]
    assert len(sent["identity_documents"]) == passports
    assert sent["loyalty_programme_accounts"] == [{"airline_iata_code": "ZZ", "account_number": "77"}]


def test_what_the_airline_does_not_say_stays_unknown(supplier, duffel, offer):
    kept = duffel.things[offer.id]
    kept.update(conditions={"refund_before_departure": None, "change_before_departure": None}, payment_requirements={})
    kept["slices"][0]["segments"][0]["passengers"][0]["baggages"] = []

    fresh = supplier.reader.reprice(offer)

    assert (fresh.terms.refund, fresh.terms.checked_bags, fresh.holdable) == (FareRule(), None, False)


def test_an_arrival_in_the_hour_that_repeats_follows_the_duration(supplier, duffel, offer):
    segment = duffel.things[offer.id]["slices"][0]["segments"][0]
    segment.update(departing_at="2027-11-06T18:00:00", arriving_at="2027-11-07T01:30:00")
    segment["operating_carrier"] = {"iata_code": "YY", "name": "Regional Air"}

    [flight] = supplier.reader.reprice(offer).product.segments

    assert (flight.arrives.isoformat(), flight.minutes) == ("2027-11-07T01:30:00-05:00", 330)
    assert (flight.number, flight.operated_by) == ("ZZ111", "Regional Air")


def test_a_price_that_moved_after_the_reprice_is_not_paid(supplier, duffel, offer):
    supplier.move_price(offer, usd(1))

    with pytest.raises(Rejected, match="does_not_match"):
        supplier.writer.book(offer, [ADA], key="k")


@pytest.mark.parametrize(("amount", "currency"), [("52000.00", "JPY"), ("85.129", "KWD"), ("31250.40", "HUF")])
def test_duffel_is_paid_its_exact_total_however_the_desk_rounds_that_currency(
    supplier, duffel, offer, amount, currency
):
    duffel.currency = currency
    duffel.things[offer.id].update(total_amount=amount, total_currency=currency)

    supplier.writer.book(supplier.reader.reprice(offer), [ADA], key="k")

    assert str(duffel.spent) == amount


def test_a_free_window_is_promised_only_in_whole_hours_that_the_order_gives(supplier, duffel, round_trip):
    duffel.things[round_trip.id]["void_window_ends_at"] = moment(hours=23, minutes=30)

    assert (round_trip.terms.grace_hours, supplier.reader.order(round_trip.id).terms.grace_hours) == (None, 23)


def test_a_lapsed_hold_that_awaits_no_payment_is_not_taken_for_paid(supplier, duffel, offer):
    held = supplier.writer.hold(offer, [ADA], key="k")
    duffel.things[held.id]["payment_status"] = {"awaiting_payment": False, "paid_at": None}

    assert supplier.reader.order(held.id).status == OrderStatus.EXPIRED


def test_airline_credit_is_not_money_back(supplier, duffel, round_trip):
    duffel.refund_to = "airline_credits"
    quote = supplier.reader.cancellation(round_trip)
    cancelled = supplier.writer.cancel(quote, key="k")

    assert (quote.cost, quote.credit, quote.fee, cancelled.total) == (usd(0), usd(550), usd(50), usd(600))
    assert supplier.reader.refund(cancelled).state == "credit"


def test_an_unknown_refund_is_not_zero(supplier, duffel, round_trip):
    quote = supplier.reader.cancellation(round_trip)
    duffel.things[quote.id].update(refund_amount=None, refund_currency=None)

    assert supplier.reader.reprice_adjustment(quote).cost is None


def test_only_the_newest_cancellation_quote_can_be_confirmed(supplier, round_trip):
    older = supplier.reader.cancellation(round_trip)
    supplier.reader.cancellation(round_trip)

    with pytest.raises(SoldOut):
        supplier.writer.cancel(older, key="k")


def test_a_cheaper_return_flight_is_refunded_and_the_outbound_stays(supplier, duffel, round_trip):
    cheaper = supplier.reader.changes(round_trip, ChangeRequest(leg=1, day=day(40)))[1]

    changed = supplier.writer.change(cheaper, key="k")

    assert (cheaper.cost, cheaper.fee, duffel.spent) == (usd(-35), usd(25), 565)
    assert (changed.product.legs[0], changed.product.legs[1].departs.date()) == (round_trip.product.legs[0], day(40))


def test_the_flight_already_booked_is_not_offered_as_a_change(supplier, round_trip):
    assert [change.product.starts.hour for change in supplier.reader.changes(round_trip, ChangeRequest())] == [19]


def test_a_change_that_names_no_cabin_is_in_the_one_asked_for_and_is_seen_to_be_made(supplier, duffel, round_trip):
    duffel.cabin_stated = False
    change = supplier.reader.changes(round_trip, ChangeRequest(day=day(31), cabin=Cabin.BUSINESS))[0]
    change = supplier.reader.reprice_adjustment(change)
    assert [one.cabin for one in change.product.segments] == [Cabin.BUSINESS, Cabin.ECONOMY]

    changed = supplier.writer.change(change, key="k")

    assert changed.product == change.product
    duffel.things[changed.id]["slices"][0]["segments"][0]["passengers"][0]["cabin_class"] = "premium_economy"
    assert supplier.reader.find_adjusted(key="k", adjustment=change)


def test_a_change_whose_refund_shrank_is_not_confirmed(supplier, duffel, round_trip):
    cheaper = supplier.reader.changes(round_trip, ChangeRequest(day=day(31)))[1]
    duffel.things[cheaper.id].update(priced("change_total", -5))

    with pytest.raises(Rejected):
        supplier.writer.change(cheaper, key="k")

    assert not duffel.calls("POST", ".*/confirm")


def test_a_bag_is_bought_for_each_leg_that_it_travels(supplier, round_trip):
    homeward = round_trip.product.segments[1].number

    def cost(**bag):
        return supplier.reader.price_services(round_trip, [Service(kind="bag", passenger_id=ADA.id, **bag)]).cost

    assert (cost(), cost(segment=homeward), cost(quantity=2)) == (usd(70), usd(35), usd(140))
    with pytest.raises(SoldOut):
        cost(quantity=3)


def test_a_seat_cannot_be_bought_after_booking(supplier, round_trip):
    with pytest.raises(Unsupported):
        supplier.reader.price_services(round_trip, [Service(kind="seat", passenger_id=ADA.id, detail="14C")])


def test_a_schedule_change_carries_the_delay_and_the_new_times_until_it_is_acted_on(supplier, duffel, round_trip):
    change = duffel.disrupt(round_trip.id, minutes_later=200)

    [notice] = supplier.reader.disruptions(round_trip)

    assert (notice.kind, notice.delay_minutes) == ("schedule_change", 200)
    assert notice.issued_at == datetime.fromisoformat(change["created_at"])
    assert notice.product.starts == round_trip.product.starts + timedelta(minutes=200)
    change["action_taken"] = "accepted"
    assert supplier.reader.disruptions(round_trip) == []
