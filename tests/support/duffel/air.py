"""Flight offers, orders and holds."""

import copy
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from tests.support.duffel import bodies
from tests.support.duffel.envelope import Envelope, data, error, is_past, moment, parsed, priced
from tests.support.standin import route

AIRPORTS = {
    "SFO": ("San Francisco", "US", "America/Los_Angeles"),
    "JFK": ("New York", "US", "America/New_York"),
    "LHR": ("London", "GB", "Europe/London"),
}
AIRLINE = {"iata_code": "ZZ", "name": "Duffel Airways"}
# Brand, hour of departure, price for each seat and slice, and the refund and change penalties.
FARES = [("Basic", 7, 200, None, None), ("Standard", 11, 300, "50.00", "25.00"), ("Flex", 16, 450, "0.00", "0.00")]


def airport(code):
    city, country, zone = AIRPORTS[code]
    return {
        "iata_code": code,
        "name": f"{city} Airport",
        "city_name": city,
        "iata_country_code": country,
        "time_zone": zone,
    }


def condition(penalty):
    return {"allowed": bool(penalty), "penalty_amount": penalty, "penalty_currency": penalty and "USD"}


class Flights(Envelope):
    def slice(self, wanted, cabin, passengers, hour, brand):
        origin, destination = airport(wanted.origin), airport(wanted.destination)
        departs = datetime.combine(wanted.departure_date, time(hour), ZoneInfo(origin["time_zone"]))
        arrives = (departs.astimezone(UTC) + timedelta(hours=5, minutes=30)).astimezone(
            ZoneInfo(destination["time_zone"])
        )
        bags = [{"type": "carry_on", "quantity": 1}, {"type": "checked", "quantity": int(brand != "Basic")}]
        segment = {
            "id": self.new_id("seg"),
            "origin": origin,
            "destination": destination,
            "departing_at": f"{departs:%Y-%m-%dT%H:%M:%S}",
            "arriving_at": f"{arrives:%Y-%m-%dT%H:%M:%S}",
            "duration": "PT5H30M",
            "aircraft": None,
            "marketing_carrier": AIRLINE,
            "marketing_carrier_flight_number": f"0{list(AIRPORTS).index(wanted.origin) + 1}{hour:02}",
            "operating_carrier": AIRLINE,
            "passengers": [{"passenger_id": one["id"], "cabin_class": cabin, "baggages": bags} for one in passengers],
        }
        return {"id": self.new_id("sli"), "fare_brand_name": brand, "segments": [segment]}


class Air(Flights):
    taken_seats = frozenset({"10B"})

    @route("GET", "/air/seat_maps")
    def read_seat_maps(self, request):
        offer = self.live_offer(request.query.get("offer_id", ""))
        return data([self.seat_map(offer, segment) for part in offer["slices"] for segment in part["segments"]])

    def seat_map(self, offer, segment):
        def seat(name, price):
            sale = {"type": "seat", "quantity": 1, "segment_ids": [segment["id"]], "metadata": {"designator": name}}
            buyers = [] if name in self.taken_seats else [one["id"] for one in offer["passengers"]]
            items = [
                self.keep("ase", **sale, **priced("total", price), passenger_id=one, passenger_ids=[one])
                for one in buyers
            ]
            return {"type": "seat", "designator": name, "disclosures": [], "available_services": items}

        def row(number, price):
            return {
                "sections": [
                    {"elements": [seat(f"{number}{letter}", price) for letter in side]} for side in ("ABC", "DEF")
                ]
            }

        exits = {"sections": [{"elements": [{"type": "exit_row"}]}] * 2}
        return {"segment_id": segment["id"], "cabins": [{"aisles": 1, "rows": [row(10, 0), exits, row(11, 30)]}]}

    @route("POST", "/air/offer_requests")
    def request_offers(self, request):
        body = parsed(request, bodies.OfferRequest)
        if not 2000 <= int(request.query.get("supplier_timeout", 20000)) <= 60000:
            raise error(422, "validation_inclusion")
        people = [{"id": self.new_id("pas"), "type": one.type, "age": None} for one in body.passengers]
        made = self.keep("orq", booked=False)
        served = all({part.origin, part.destination} <= AIRPORTS.keys() for part in body.slices)
        for brand, hour, price, refund, change in FARES if served else ():
            seats = sum(one["type"] != "infant_without_seat" for one in people)
            self.keep(
                "off",
                offer_request_id=made["id"],
                expires_at=moment(minutes=30),
                passengers=people,
                slices=[self.slice(part, body.cabin_class, people, hour, brand) for part in body.slices],
                conditions={"refund_before_departure": condition(refund), "change_before_departure": condition(change)},
                payment_requirements={"requires_instant_payment": brand == "Basic"},
                passenger_identity_documents_required=any(part.destination == "LHR" for part in body.slices),
                supported_loyalty_programmes=["ZZ"],
                **priced("total", price * seats * len(body.slices)),
                **priced("tax", 30 * seats),
            )
        return data(made, 201)

    @route("GET", "/air/offers")
    def list_offers(self, request):
        self.find("orq", request.query.get("offer_request_id", ""))
        return self.page(request, self.every("off"), "offer_request_id")

    @route("GET", r"/air/offers/(\w+)")
    def read_offer(self, request, name):
        return data(self.live_offer(name))

    def live_offer(self, name):
        offer = self.find("off", name)
        if offer.get("gone") or is_past(offer["expires_at"]):
            raise error(422, "offer_no_longer_available")
        return offer

    @route("POST", "/air/orders")
    def create_order(self, request):
        body = parsed(request, bodies.Order)
        offer = self.live_offer(body.selected_offers[0])
        search, types = self.things[offer["offer_request_id"]], {one["id"]: one["type"] for one in offer["passengers"]}
        if search["booked"]:
            raise error(422, "offer_request_already_booked")
        self.check_passengers(body.passengers, offer, types)
        seats = [self.find("ase", item.id) for item in body.services]
        total = sum(Decimal(item["total_amount"]) for item in [offer, *seats])
        if body.type == "instant":
            self.charge(body.payments and body.payments[0], total)
        elif seats or body.payments or offer["payment_requirements"]["requires_instant_payment"]:
            raise error(422, "invalid_order_create_type")
        search["booked"] = True
        order = self.keep(
            "ord",
            **{name: copy.deepcopy(offer[name]) for name in ("slices", "conditions")},
            **priced("total", total),
            type=body.type,
            offer_id=offer["id"],
            booking_reference=f"ZZ{next(self.numbers):04}",
            created_at=moment(),
            metadata=body.metadata,
            passengers=[one.model_dump(mode="json") for one in body.passengers],
            payment_status={
                "awaiting_payment": True,
                "paid_at": None,
                "payment_required_by": moment(days=2),
                "price_guarantee_expires_at": moment(days=1),
            },
            available_actions=["cancel", "update"],
            documents=[],
            services=seats,
            airline_initiated_changes=[],
            cancelled_at=None,
            cancellation=None,
        )
        if body.type == "instant":
            self.ticket(order)
        return data(order, 201)

    def check_passengers(self, passengers, offer, types):
        infants = {name for name, kind in types.items() if kind == "infant_without_seat"}
        carers = {one.infant_passenger_id for one in passengers if types.get(one.id) == "adult"}
        if sorted(one.id for one in passengers) != sorted(types) or infants - carers:
            raise error(422, "validation_passengers")
        if offer["passenger_identity_documents_required"] and not all(one.identity_documents for one in passengers):
            raise error(422, "validation_required")

    def ticket(self, order):
        order["payment_status"] = {"awaiting_payment": False, "paid_at": moment(), "payment_required_by": None}
        order["documents"] = [
            {"type": "electronic_ticket", "unique_identifier": f"125{next(self.numbers):010}"}
            for _ in order["passengers"]
        ]
        if order["conditions"]["change_before_departure"]["allowed"]:
            order["available_actions"].append("change")

    @route("GET", "/air/orders")
    def list_orders(self, request):
        return self.page(request, self.every("ord"), "offer_id")

    @route("GET", r"/air/orders/(\w+)")
    def read_order(self, request, name):
        return data(self.find("ord", name))

    @route("POST", "/air/payments")
    def pay_hold(self, request):
        body = parsed(request, bodies.HoldPayment)
        order = self.find("ord", body.order_id)
        if order["payment_status"]["paid_at"]:
            raise error(422, "already_paid")
        if order["cancelled_at"] or is_past(order["payment_status"]["payment_required_by"]):
            raise error(422, "past_payment_required_by_date")
        self.charge(body.payment, order["total_amount"])
        self.ticket(order)
        return data(self.keep("pay", status="succeeded", order_id=order["id"], **body.payment.model_dump()), 201)
