from policy import decisions
from policy.models import Decision
from tests.factories.policy import EmployeeFactory, flight, publish, rule


def test_a_decision_made_by_another_grades_rule_keeps_its_verdict_and_says_that_it_would_differ(admin_client):
    employee = EmployeeFactory(grade="A")
    publish(employee.company, rule("cabin", "deny", cabin="first", grades=["A"]))
    stored = Decision.objects.filter(pk=decisions.decide(flight("first"), employee).pk).values().get()
    mistaken = Decision.objects.create(**stored | {"id": None, "grade": "A+"})

    page = admin_client.get(f"/admin/policy/decision/{mistaken.pk}/change/").text

    assert "is not allowed" in page
    assert "this gives another verdict" in page
