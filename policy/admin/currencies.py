"""For the admin's pages that take an amount in some currency."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from policy import rates

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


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
