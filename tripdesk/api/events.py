"""An event as a caller gets it, over HTTP and sockets alike."""

from collections.abc import Iterable
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import serializers

from agents.cases import timeline
from agents.cases.actors import Actor
from agents.cases.models import Author, Case, Event
from tripdesk.widget import rendering

# Everything else in an event's data is for staff.
PUBLIC_DATA = ("how", "attachments", "driver", "status")


class ActionShape(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {"name": serializers.CharField(), "label": serializers.CharField()}


class CardShape(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {
            "id": serializers.UUIDField(),
            "type": serializers.CharField(),
            "state": serializers.CharField(),
            "data": serializers.DictField(),
            "actions": ActionShape(many=True),
            "html": serializers.CharField(help_text="The card as the widget shows it, styled by /cards.css."),
        }


class EventShape(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    kind = serializers.CharField(help_text="message, card, turn_end, driver or notice; staff see more.")
    author = serializers.ChoiceField(Author.values)
    name = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    text = serializers.CharField(required=False, allow_blank=True)
    html = serializers.CharField(required=False, help_text="The text as safe HTML.")
    card = CardShape(required=False)
    client_id = serializers.CharField(required=False, help_text="On the caller's own side's messages.")
    visibility = serializers.CharField(required=False, help_text="For staff, who also get the event's `data`.")


def read(case: Case, *, after: int, as_staff: bool) -> list[dict[str, Any]]:
    """A customer reads cards in the case's language, and staff in their own."""
    if after >= case.last_seq:
        return []
    with translation.override(translation.get_language() if as_staff else case.language):
        return present(timeline.read(case.pk, after=after, as_staff=as_staff), as_staff=as_staff)


def present(events: Iterable[Event], *, as_staff: bool) -> list[dict[str, Any]]:
    return [_present(event, as_staff) for event in events]


def _present(event: Event, as_staff: bool) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "seq": event.seq,
        "kind": event.kind,
        "author": event.author,
        "name": _name(event, as_staff),
        "created_at": event.created_at.isoformat(),
    }
    if as_staff:
        shown["visibility"] = event.visibility
    if event.kind == Event.Kind.CARD:
        return shown | {"card": {**event.data, "html": rendering.card(event.data, as_staff=as_staff)}}
    shown |= {key: event.data[key] for key in PUBLIC_DATA if event.data.get(key)}
    if event.text or event.kind == Event.Kind.MESSAGE:
        shown |= {"text": event.text, "html": rendering.message(event)}
    if event.client_id and (as_staff or event.author == Author.CUSTOMER):
        shown["client_id"] = event.client_id
    return shown | {"data": event.data} if as_staff else shown


def _name(event: Event, as_staff: bool) -> str:
    if event.author == Author.STAFF:
        colleague = Actor(Author.STAFF, event.user)
        return (as_staff and colleague.name) or colleague.public_name
    return {Author.ASSISTANT.value: _("Assistant"), Author.CUSTOMER.value: _("Customer")}.get(event.author, "")
