"""What every Duffel request and reply has in common: headers, errors, paging, the balance and events."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from pydantic import ValidationError

from tests.support.standin import Reply, StandIn, signature

ACCEPTED = Reply(202, {"data": {"message": "The request has been accepted and is being processed."}})


def error(status, code, message="", headers=None):
    problem = {"type": "api_error", "code": code, "title": code, "message": message or code}
    body = {"errors": [problem], "meta": {"status": status, "request_id": "req_1"}}
    return Reply(status, body, {"x-request-id": "req_1", **(headers or {})})


def data(content, status=200):
    return Reply(status, {"data": content})


def parsed(request, shape):
    try:
        return shape.model_validate(json.loads(request.body)["data"])
    except (KeyError, json.JSONDecodeError) as problem:
        raise error(400, "missing_data_param") from problem
    except ValidationError as problem:
        raise error(422, "validation_required", str(problem)) from problem


def moment(**ahead):
    return (datetime.now(UTC) + timedelta(**ahead)).isoformat().replace("+00:00", "Z")


def is_past(text):
    return datetime.fromisoformat(text) <= datetime.now(UTC)


def priced(name, amount):
    return {f"{name}_amount": f"{Decimal(amount):.2f}", f"{name}_currency": "USD"}


class Envelope(StandIn):
    token, secret = "duffel_test_stand_in", "c3RhbmQtaW4="
    signature_label = "v2"  # what deliveries are reported to carry; Duffel's guide shows v1
    currency = "USD"  # of the balance
    page_size = 2  # fewer than asked for, so that every list is paged

    def __init__(self):
        super().__init__()
        self.things = {}
        self.spent = Decimal(0)

    def admit(self, request):
        if request.headers["Authorization"] != f"Bearer {self.token}":
            raise error(401, "access_token_not_found")
        if request.headers["Duffel-Version"] != "v2":
            raise error(400, "unsupported_version")
        if request.headers["Accept"] != "application/json":
            raise error(406, "not_acceptable")
        if request.body and request.headers["Content-Type"] != "application/json":
            raise error(400, "invalid_content_type_header")

    def not_found(self):
        return error(404, "not_found")

    def keep(self, prefix, **fields):
        name = self.new_id(prefix)
        self.things[name] = {**fields, "id": name}
        return self.things[name]

    def find(self, prefix, name):
        if not name.startswith(f"{prefix}_") or name not in self.things:
            raise self.not_found()
        return self.things[name]

    def every(self, prefix):
        return [thing for name, thing in self.things.items() if name.startswith(f"{prefix}_")]

    def page(self, request, rows, *filters):
        limit, start = int(request.query.get("limit", 50)), int(request.query.get("after", 0))
        if not 1 <= limit <= 200 or request.query.keys() - {"limit", "after", "sort", *filters}:
            raise error(422, "validation_inclusion")
        rows = [row for row in rows if all(request.query.get(name, row[name]) == row[name] for name in filters)]
        end = start + min(limit, self.page_size)
        meta = {"limit": limit, "before": None, "after": str(end) if end < len(rows) else None}
        return Reply(200, {"data": rows[start:end], "meta": meta})

    def charge(self, payment, due):
        if not payment or (Decimal(payment.amount), payment.currency) != (Decimal(due), self.currency):
            raise error(422, "payment_amount_does_not_match_order_amount")
        self.spent += Decimal(due)

    def notify(self, client, kind, subject, *, event_id=None, secret=None):
        event = {"id": event_id or self.new_id("wev"), "api_version": "v2", "type": kind, "data": {"object": subject}}
        body = json.dumps(event).encode()
        headers = {
            "X-Duffel-Signature": signature(body, secret or self.secret).replace("v1=", f"{self.signature_label}=")
        }
        return client.post("/webhooks/duffel", body, content_type="application/json", headers=headers)
