from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.cases.models.sealing import SealedJSON


class ShadowLine(models.Model):
    """A business line that staff serve while the assistant works unseen beside them."""

    class Line(models.TextChoices):
        EXPLORE = "explore", _("Search and planning")
        CHECKOUT = "checkout", _("Checkout")
        AFTER_SALES = "after_sales", _("After-sales")
        GENERAL = "general", _("General questions")

    line = models.CharField(_("business line"), max_length=20, choices=Line, unique=True)

    class Meta:
        verbose_name = _("business line in shadow mode")
        verbose_name_plural = _("business lines in shadow mode")

    def __str__(self) -> str:
        return self.get_line_display()


class ShadowChoice(models.Model):
    """What the assistant would have done about one customer message."""

    case = models.ForeignKey("cases.Case", models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    line = models.CharField(max_length=20, choices=ShadowLine.Line)
    tool = models.CharField(max_length=100)
    arguments = SealedJSON(default=dict)
    # For a search: the `product` and `price` of the option that it would have put first.
    pick = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "seq"], name="shadow_choice_made_once")]

    def __str__(self) -> str:
        return self.tool
