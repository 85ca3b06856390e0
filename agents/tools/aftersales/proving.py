"""Asking a guest for the emailed code, and then taking up the request that had to wait."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from pydantic import Field

from agents.tools import asking, jobs
from agents.tools.fields import Code
from agents.tools.memory import Wanted
from agents.tools.registry import Arguments, tool
from agents.tools.runs import Ask, Call, Finding, ToolRun
from booking.servicing import proofs
from policy.base.errors import Refusal


class Proving(Arguments):
    model_config = {"coerce_numbers_to_str": True}

    code: Code = Field(title=gettext_noop("Code from the email"))


def ask_for_code(interrupted: Call) -> Finding:
    question = _(
        "To keep bookings private, I need to check that it's yours. If we hold that booking, a six-digit code is on "
        "its way to the email address on it. Please enter it within %(minutes)d minutes."
    ) % {"minutes": proofs.CODE_MINUTES}
    field = Wanted(name="code", kind="text", label=_("Code from the email"))
    finding = asking.ask_back(Call(tool="prove_booking"), question, [field])
    return replace(finding, remember={**finding.remember, "interrupted": interrupted.model_dump(mode="json")})


@tool(title=gettext_lazy("Check a guest's code"), line="checkout")
def prove_booking(proving: Proving, run: ToolRun) -> Finding:
    """Check the six-digit code that a guest was emailed. Their earlier request then goes on by itself."""
    try:
        booking = proofs.prove(run.customer, proving.code or "")
    except Refusal as refusal:
        if refusal.code == "wrong":
            raise Ask("code", str(refusal)) from None
        raise
    waiting = run.case.memory.get("interrupted") or {"tool": "booking_status"}
    call = Call(tool=waiting["tool"], arguments={**waiting.get("arguments", {}), "reference": booking.reference})
    return Finding(
        _("Thank you, that's the right code."),
        final=True,
        remember={"interrupted": None, "booking": booking.reference, "calls": {}},
        then=partial(
            jobs.start, call=call, actor=run.actor, wakes_planner=not run.actor.is_staff, visibility=run.visibility
        ),
    )
