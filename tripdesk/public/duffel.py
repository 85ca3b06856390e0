"""Duffel's webhook."""

import logging

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from booking.suppliers.protocol import SupplierError
from policy.base.errors import Refusal
from tripdesk.public.signatures import signed_event

logger = logging.getLogger(__name__)

# Duffel's guide shows v1, but deliveries for API v2 are reported to carry the same signature as v2.
SIGNATURE_LABELS = ("v1", "v2")


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> JsonResponse:
    from booking.suppliers.duffel.events import Event, receive

    secret = settings.TRIPDESK_DUFFEL_WEBHOOK_SECRET
    try:
        # Duffel retries for three days, and a repeat changes nothing here, so a signature may be of any age.
        receive(signed_event(request, Event, header="X-Duffel-Signature", secret=secret, labels=SIGNATURE_LABELS))
    except Refusal as refusal:
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    except SupplierError as error:
        logger.warning("An event from Duffel must come again: %s", error)
        return JsonResponse({"detail": "The order could not be read; send the event again."}, status=503)
    return JsonResponse({"received": True})


urlpatterns = [path("webhooks/duffel", webhook, name="duffel-webhook")]
