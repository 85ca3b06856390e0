from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from tripdesk.api import callers


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, callers.Caller] | None:
        if not (header := request.headers.get("Authorization", "").strip()):
            return None
        if not (caller := callers.from_header(header)):
            raise AuthenticationFailed(_("The token is wrong or has expired."))
        return caller.actor.user or AnonymousUser(), caller

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class ConsoleSession(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, callers.Caller | None] | None:
        found = super().authenticate(request)
        return (found[0], callers.from_session(found[0])) if found else None
