from agents.assistant import delegation, preferences, tool_search  # noqa: F401  (they register their tools)
from agents.assistant.loop import give_up_turn, run_turn
from agents.cases.turns import TurnDue
from policy.base.outbox import subscribe

subscribe(TurnDue, name="assistant.run_turn", queue="turns", atomic=False, give_up=give_up_turn)(run_turn)
