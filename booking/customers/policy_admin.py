"""What the policy's own pages cannot tell, since `policy` knows nothing of customers: whom a row really reaches."""

from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from booking.customers.models import Customer, Traveller
from policy.admin.people import EmployeeAdmin
from policy.admin.spend import SpendLimitAdmin
from policy.models import Employee, SpendLimit

admin.site.unregister([Employee, SpendLimit])


@admin.register(Employee)
class LinkedEmployeeAdmin(EmployeeAdmin):
    list_display = ["name", "is_linked", *EmployeeAdmin.list_display[1:]]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        customers, travellers = (model.objects.filter(employee=OuterRef("pk")) for model in (Customer, Traveller))
        return super().get_queryset(request).annotate(linked=Exists(customers) | Exists(travellers))

    @admin.display(description=_("linked"), boolean=True, ordering="linked")
    def is_linked(self, employee: Any) -> bool:
        return employee.linked


@admin.register(SpendLimit)
class CustomerLimitAdmin(SpendLimitAdmin):
    def save_model(self, request: HttpRequest, obj: SpendLimit, form: Any, change: bool) -> None:
        """An unknown id is saved all the same: its customer may not have signed in yet."""
        super().save_model(request, obj, form, change)
        if obj.customer_key and not _is_a_customer(obj.customer_key):
            text = gettext("No customer has the external id “%(id)s”, so this limit binds nobody yet.")
            messages.warning(request, text % {"id": obj.customer_key})


def _is_a_customer(spend_key: str) -> bool:
    try:
        return Customer.objects.filter(Q(external_id=spend_key) | Q(pk=UUID(spend_key), external_id=None)).exists()
    except ValueError:
        return Customer.objects.filter(external_id=spend_key).exists()
