"""Writing and searching the audit log."""

from contextvars import ContextVar
from typing import Any

from django.contrib.auth.models import User
from django.db import connections
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from tripdesk.accounts.models import Action, AuditEntry

# Signals do not say who caused them, so the request being served is kept here.
serving: ContextVar[HttpRequest | None] = ContextVar("serving", default=None)

TRIGGERS = {
    "sqlite": [
        "CREATE TRIGGER IF NOT EXISTS audit_is_final BEFORE UPDATE ON accounts_auditentry"
        " BEGIN SELECT RAISE(ABORT, 'the audit log cannot be changed'); END"
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION audit_is_final() RETURNS trigger LANGUAGE plpgsql AS"
        " $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the audit log cannot be changed'; END $$",
        "DROP TRIGGER IF EXISTS audit_is_final ON accounts_auditentry",
        "CREATE TRIGGER audit_is_final BEFORE UPDATE ON accounts_auditentry"
        " FOR EACH ROW EXECUTE FUNCTION audit_is_final()",
    ],
}


def record(action: Action, subject: object = "", detail: object = "", *, by: User | None = None) -> None:
    """`by` is whoever made the request being served, unless given."""
    request = serving.get()
    actor = by or getattr(request, "user", None)
    AuditEntry.objects.create(
        actor=actor.get_username() if actor else "",
        action=action,
        subject=_printable(subject)[:300],
        detail=_printable(detail)[:500],
        address=(request.META.get("REMOTE_ADDR") or "")[:45] if request else "",
    )


def search(text: str = "", action: str = "") -> QuerySet[AuditEntry]:
    """Entries that hold every word."""
    found = AuditEntry.objects.filter(action=action) if action else AuditEntry.objects.all()
    for word in _printable(text).split()[:8]:
        found = found.filter(
            Q(actor__icontains=word) | Q(subject__icontains=word) | Q(detail__icontains=word) | Q(address=word)
        )
    return found


def forbid_changes(using: str, **signal: Any) -> None:
    connection = connections[using]
    if AuditEntry._meta.db_table in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in TRIGGERS[connection.vendor]:
                cursor.execute(statement)


def _printable(value: object) -> str:
    """Stricter than `storable`: a typed username must not add a line to the log, or pass for another."""
    return "".join(character if character.isprintable() else " " for character in str(value))
