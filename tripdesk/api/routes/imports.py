"""A back office hands over a booking that was made elsewhere."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from booking.imports import drafts
from booking.imports.columns import PREMIER
from booking.suppliers.offers import Cabin
from policy.base.money import from_json, rounded
from tripdesk.api.fields import Text, optional_text
from tripdesk.api.views import StaffView

LOCAL = "ISO 8601. Without an offset, it is local to that airport or station."


class ImportedAmountSerializer(serializers.Serializer):
    amount = serializers.DecimalField(max_digits=15, decimal_places=3, min_value=0)
    currency = Text(min_length=3, max_length=3)

    def validate(self, attrs: Any) -> str:
        try:
            money = rounded(from_json(attrs))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None
        # Four decimals cannot be taken for a group of thousands.
        return f"{money.amount:.4f} {money.currency.code}"


class ImportedSegmentSerializer(serializers.Serializer):
    number = Text(max_length=20, help_text="A flight or train number, such as UA123.")
    carrier = optional_text(200, "The train's operator, or the airline of a bare flight number.")
    origin = Text(max_length=200, help_text="An IATA airport code, or 'station, city'.")
    destination = Text(max_length=200)
    departs = Text(source="departure_time", max_length=40, help_text=LOCAL)
    arrives = Text(source="arrival_time", max_length=40, help_text=LOCAL)
    cabin = optional_text(40, "economy, premium_economy, business or first; on a train, the classes in rising order.")

    def validate_cabin(self, cabin: str | None) -> str | None:
        """The API names cabins as cards do, where `first` is the highest of any kind of trip."""
        return PREMIER if cabin and cabin.lower() == Cabin.FIRST else cabin


class ImportedBookingSerializer(serializers.Serializer):
    reference = Text(max_length=50)
    kind = optional_text(20, "flight, train or hotel. Needed only for a train.")
    status = optional_text(20, "confirmed, the default, or cancelled.")
    customer_id = optional_text(200, "The `sub` of the customer's signed identity.")
    email = optional_text(200, "The customer's address.")
    travellers = serializers.ListField(child=Text(max_length=100), min_length=1, max_length=9)
    tickets = serializers.ListField(child=Text(max_length=50), max_length=18, required=False)
    segments = serializers.ListField(child=ImportedSegmentSerializer(), max_length=drafts.MOST_SEGMENTS, required=False)
    hotel = optional_text(200, "The hotel's name.")
    city = optional_text(200, "The hotel's city.")
    address = optional_text(200, "The hotel's address.")
    check_in = optional_text(40, "A date.")
    check_out = optional_text(40, "A date.")
    room = optional_text(200, "The kind of room.")
    total = ImportedAmountSerializer(required=False, allow_null=True)
    cost = ImportedAmountSerializer(required=False, allow_null=True)


class ImportReceiptSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    result = serializers.CharField(help_text="created, updated or unchanged.")


class ImportedBookings(StaffView):
    @extend_schema(request=ImportedBookingSerializer, responses=dict.fromkeys((200, 201), ImportReceiptSerializer))
    def post(self, request: Request) -> Response:
        """Add a booking made elsewhere. Sending its reference again updates it."""
        pk, change = drafts.enter(drafts.Draft.model_validate(self.parsed(ImportedBookingSerializer)))
        return Response({"id": pk, "result": change}, status=201 if change == "created" else 200)


urlpatterns = [path("imports/bookings", ImportedBookings.as_view())]
