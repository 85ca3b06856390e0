from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.cases.models.sealing import SealedText


class Retraining(models.Model):
    """The built-in planner as it would be with staff's corrections, and how it compares with the one in use."""

    class State(models.TextChoices):
        TRAINING = "training", _("Training")
        READY = "ready", _("Compared")
        PROMOTED = "promoted", _("In use")
        RETIRED = "retired", _("No longer in use")

    state = models.CharField(max_length=10, choices=State, default=State.TRAINING)
    # By the classifier's label, with personal details replaced.
    phrases = models.JSONField(default=dict)
    comparison = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["state"], condition=models.Q(state="promoted"), name="one_retraining_in_use"
            )
        ]

    def __str__(self) -> str:
        return self.get_state_display()

    @property
    def size(self) -> int:
        return sum(map(len, self.phrases.values()))


class Suggestion(models.Model):
    """A reply that was drafted for staff after event `seq`. What they sent next shows how they would put it."""

    case = models.ForeignKey("cases.Case", models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    text = SealedText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "seq"], name="one_suggestion_at_a_time")]

    def __str__(self) -> str:
        return self.text[:50]
