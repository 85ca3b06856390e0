"""Showing the customer a card that staff got from a private run of a tool."""

from uuid import UUID

from django.utils.translation import gettext as _

from agents.cases import drivers, timeline
from agents.cases.actors import Actor
from agents.cases.models import Case, Event, Visibility
from policy.base.errors import Conflict, NotFound


def share(case: Case, card_id: UUID, actor: Actor) -> None:
    """The card itself changes hands, in its present state; its earlier states stay private."""
    if not (card := case.cards.filter(pk=card_id).first()):
        raise NotFound(_("There is no such card."))
    if card.type == "progress":
        raise Conflict(_("Share the result, not its progress."))
    if card.visibility == Visibility.STAFF:
        drivers.take_over(case, actor)
        card.visibility = Visibility.EVERYONE
        card.save(update_fields=["visibility"])
        timeline.append(case, Event.Kind.CARD, actor, data=card.snapshot())
        case.answered_seq = case.input_seq
