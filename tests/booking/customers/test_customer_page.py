import pytest
from django.urls import reverse

from booking.customers.models import Customer, Traveller
from tests.factories.customers import TravellerFactory


def test_a_customer_can_be_edited_while_an_imported_traveller_has_no_date_of_birth(admin_client, customer):
    customer.travellers.update(born_on=None)
    url = reverse("admin:customers_customer_change", args=[customer.pk])
    page = admin_client.get(url).context
    inlines = [inline.formset for inline in page["inline_admin_formsets"]]
    forms = [page["adminform"].form, *(form for inline in inlines for form in (inline.management_form, *inline))]
    shown = {field.html_name: field.value() for form in forms for field in form if field.value() is not None}

    admin_client.post(url, shown | {"name": "Ada Lee"})
    refused = admin_client.post(url, shown | {"travellers-0-born_on": "2999-01-01"})
    unclear = admin_client.post(url, shown | {"travellers-0-born_on": "03/04/1990"})

    assert "Enter a valid date" in unclear.text
    assert Customer.objects.get().name == "Ada Lee"
    assert "cannot be the date of birth" in refused.text


@pytest.mark.parametrize("way", ["alone", "from the list", "with their customer"])
@pytest.mark.parametrize("booked", [True, False])
def test_a_traveller_is_deleted_only_while_on_no_booking(admin_client, confirmed_booking, way, booked):
    companion = TravellerFactory()
    if booked:
        confirmed_booking.travellers.add(companion)
    url = {
        "alone": reverse("admin:customers_traveller_delete", args=[companion.pk]),
        "from the list": reverse("admin:customers_traveller_changelist"),
        "with their customer": reverse("admin:customers_customer_delete", args=[companion.customer_id]),
    }[way]

    admin_client.post(url, {"post": "yes", "action": "delete_selected", "_selected_action": companion.pk})

    assert Traveller.objects.filter(pk=companion.pk).exists() == booked
