"""Making tokens. Each is shown once; only its digest is kept."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from agents.cases.models import Case
from booking.customers.models import Customer
from tripdesk.api.models import CustomerToken, Scope, StaffToken

STAFF_PREFIX = "tds_"
CUSTOMER_PREFIX = "tdc_"
ALL = tuple(Scope.values)
CHAT_LIFETIME = timedelta(days=30)
# The seller's site vouches for a signed-in visitor afresh each day; a guest has nothing else to come back with.
SIGNED_IN_LIFETIME = timedelta(days=1)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def issue(user: User, name: str, scopes: Iterable[str] = ALL) -> str:
    """A staff token."""
    token = new(STAFF_PREFIX)
    StaffToken.objects.create(user=user, name=name, scopes=[Scope(s).value for s in scopes], digest=digest(token))
    return token


def for_chat(case: Case, lifetime: timedelta = CHAT_LIFETIME) -> str:
    return _for_customer(case.customer, case, lifetime)


def for_visitor(customer: Customer) -> str:
    return _for_customer(customer, None, CHAT_LIFETIME if customer.is_guest else SIGNED_IN_LIFETIME)


def _for_customer(customer: Customer, case: Case | None, lifetime: timedelta) -> str:
    token = new(CUSTOMER_PREFIX)
    CustomerToken.objects.create(
        customer=customer, case=case, digest=digest(token), expires_at=timezone.now() + lifetime
    )
    return token
