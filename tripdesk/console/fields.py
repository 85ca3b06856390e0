"""Form fields that several pages share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from moneyed import CURRENCIES


def amount_field(label: Any, **options: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, max_digits=12, decimal_places=3, **options)


def day_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class CurrencyField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Currency"), max_length=3)

    def clean(self, value: Any) -> str:
        if (code := super().clean(value).upper()) not in CURRENCIES:
            raise forms.ValidationError(_("Give a currency's code, such as USD."))
        return code
