"""For the admin's pages that take an amount in some currency."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from djmoney.forms import MoneyField

from policy import rates
from policy.editing.shapes import currency_choices

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def in_use_or(stored: str | None) -> list[tuple[str, str]]:
    """Today's currencies, and the one that a row has, so that saving it does not change that."""
    return sorted({*currency_choices(), *([(stored, stored)] if stored else [])})


class AmountsForm(forms.ModelForm):
    """Offers the codes in use, where a money column offers the English name of every currency there has been."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            if isinstance(field, MoneyField):
                currency: Any = field.fields[1]
                currency.choices = in_use_or(getattr(self.instance, f"{name}_currency"))
                field.widget.widgets[1].choices = currency.choices


class NeedsRates(admin.ModelAdmin):
    """The list, which is where saving leads, warns of each currency of its rows that has no exchange rate."""

    currency_path: str
    without_a_rate: "StrOrPromise"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if request.method == "GET" and response.status_code == 200:
            used = self.get_queryset(request).order_by().values_list(self.currency_path, flat=True).distinct()
            if codes := rates.lacking(filter(None, used)):
                text = _("There is no exchange rate for %(currencies)s. %(effect)s")
                messages.warning(request, text % {"currencies": ", ".join(codes), "effect": self.without_a_rate})
        return response
