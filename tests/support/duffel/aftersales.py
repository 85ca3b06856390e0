"""Cancellations, changes, bags and what the airline does to an order."""

import copy
from datetime import datetime, timedelta
from decimal import Decimal

from tests.support.duffel import bodies
from tests.support.duffel.air import Flights
from tests.support.duffel.envelope import data, error, is_past, moment, parsed, priced
from tests.support.standin import route


def penalty(order, name):
    return order["conditions"][f"{name}_before_departure"]["penalty_amount"]


def add_to_total(order, amount):
    order.update(priced("total", Decimal(order["total_amount"]) + Decimal(amount)))


class AfterSales(Flights):
    refund_to = "balance"
    cabin_stated = True  # a change offer's cabin may be null

    def __init__(self):
        super().__init__()
        self.as_booked = {}

    def order_allowing(self, action, name):
        order = self.find("ord", name)
        if action not in order["available_actions"]:
            raise error(422, "already_cancelled" if order["cancelled_at"] else "unavailable_feature")
        return order

    @route("POST", "/air/order_cancellations")
    def quote_cancellation(self, request):
        order = self.order_allowing("cancel", parsed(request, bodies.AboutOrder).order_id)
        total, unpaid = Decimal(order["total_amount"]), order["payment_status"]["awaiting_payment"]
        quote = self.keep(
            "ore",
            order_id=order["id"],
            confirmed_at=None,
            expires_at=moment(minutes=20),
            refund_to="awaiting_payment" if unpaid else self.refund_to,
            **priced("refund", 0 if unpaid else total - Decimal(penalty(order, "refund") or total)),
        )
        return data(quote, 201)

    @route("GET", r"/air/order_cancellations/(\w+)")
    def read_cancellation(self, request, name):
        return data(self.find("ore", name))

    @route("POST", r"/air/order_cancellations/(\w+)/actions/confirm")
    def confirm_cancellation(self, request, name):
        quote = self.find("ore", name)
        order = self.order_allowing("cancel", quote["order_id"])
        newest = [other for other in self.every("ore") if other["order_id"] == order["id"]][-1]
        if newest is not quote or is_past(quote["expires_at"]):
            raise error(422, "order_cancellation_stale")
        quote["confirmed_at"] = moment()
        order.update(cancelled_at=moment(), cancellation=quote, available_actions=[])
        if quote["refund_to"] == "balance":
            self.spent -= Decimal(quote["refund_amount"] or 0)
        return data(quote)

    @route("POST", "/air/order_change_requests")
    def request_change(self, request):
        body = parsed(request, bodies.ChangeRequest)
        order = self.order_allowing("change", body.order_id)
        removed = [part for part in order["slices"] if part["id"] in {one.slice_id for one in body.slices.remove}]
        if len(removed) != len(body.slices.remove):
            raise error(422, "validation_slice_id")
        offers = []
        for hour, difference in ((11, 40), (19, -60)):
            added = [self.slice(one, one.cabin_class, order["passengers"], hour, "Standard") for one in body.slices.add]
            shown = copy.deepcopy(added)
            for segment in [] if self.cabin_stated else [one for part in shown for one in part["segments"]]:
                segment["passengers"] = [{**one, "cabin_class": None} for one in segment["passengers"]]
            self.as_booked.update({part["id"]: part for part in added})
            offers.append(
                self.keep(
                    "oco",
                    order_id=order["id"],
                    expires_at=moment(minutes=30),
                    refund_to="original_form_of_payment",
                    slices={"add": shown, "remove": removed},
                    **priced("change_total", Decimal(penalty(order, "change")) + difference),
                    **priced("penalty_total", penalty(order, "change")),
                )
            )
        return data(self.keep("ocr", order_id=order["id"], order_change_offers=offers), 201)

    @route("GET", r"/air/order_change_offers/(\w+)")
    def read_change_offer(self, request, name):
        return data(self.find("oco", name))

    @route("POST", "/air/order_changes")
    def begin_change(self, request):
        offer = self.find("oco", parsed(request, bodies.Change).selected_order_change_offer)
        return data(self.keep("oce", **offer, confirmed_at=None), 201)

    @route("POST", r"/air/order_changes/(\w+)/actions/confirm")
    def confirm_change(self, request, name):
        change, payment = self.find("oce", name), parsed(request, bodies.ChangeConfirmation).payment
        order, due = self.order_allowing("change", change["order_id"]), Decimal(change["change_total_amount"])
        if due > 0 or payment:
            self.charge(payment, due)
        else:
            self.spent += due
        for old, new in zip(change["slices"]["remove"], change["slices"]["add"], strict=True):
            order["slices"][order["slices"].index(old)] = self.as_booked[new["id"]]
        add_to_total(order, due)
        change["confirmed_at"] = moment()
        return data(change)

    def bags_for(self, order):
        return [
            {
                "id": f"ase_{person['id']}_{part['id']}",
                "type": "baggage",
                "metadata": {"type": "checked", "maximum_weight_kg": 23},
                "maximum_quantity": 2,
                "passenger_ids": [person["id"]],
                "segment_ids": [segment["id"] for segment in part["segments"]],
                **priced("total", 35),
            }
            for person in order["passengers"]
            for part in order["slices"]
        ]

    @route("GET", r"/air/orders/(\w+)/available_services")
    def list_services(self, request, name):
        return data(self.bags_for(self.order_allowing("update", name)))

    @route("POST", r"/air/orders/(\w+)/services")
    def add_services(self, request, name):
        order, body = self.order_allowing("update", name), parsed(request, bodies.Services)
        on_sale = {bag["id"]: bag for bag in self.bags_for(order)}
        if any(item.id not in on_sale or item.quantity > 2 for item in body.add_services):
            raise error(422, "ancillary_service_not_available")
        due = 35 * sum(item.quantity for item in body.add_services)
        self.charge(body.payment, due)
        add_to_total(order, due)
        for item in body.add_services:
            order["services"].append({**on_sale[item.id], "id": self.new_id("ser"), "quantity": item.quantity})
        return data(order, 201)

    @route("GET", "/air/airline_initiated_changes")
    def list_airline_changes(self, request):
        return data(self.find("ord", request.query.get("order_id", ""))["airline_initiated_changes"])

    def disrupt(self, order_id, *, minutes_later=None):
        """The airline moves the first slice, or with no minutes takes it away."""
        order = self.things[order_id]
        old, added = order["slices"][0], []
        if minutes_later is not None:
            added = [{**copy.deepcopy(old), "id": self.new_id("sli")}]
            for segment in added[0]["segments"]:
                for name in ("departing_at", "arriving_at"):
                    segment[name] = (
                        datetime.fromisoformat(segment[name]) + timedelta(minutes=minutes_later)
                    ).isoformat()
        order["slices"][:1] = added
        change = self.keep("aic", order_id=order_id, created_at=moment(), action_taken=None, added=added, removed=[old])
        order["airline_initiated_changes"].append(change)
        return change
