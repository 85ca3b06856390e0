from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from policy.base import leases, outbox
from policy.base.models import Delivery
from policy.models import Company

pytestmark = pytest.mark.django_db


class CompanyWanted(outbox.News):
    name: str
    then_fail: bool = False


@outbox.subscribe(CompanyWanted, name="tests.make_company", attempts=2)
def make_company(news):
    Company.objects.create(name=news.name)
    if news.then_fail:
        raise RuntimeError("broken")


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


def publish(**options):
    outbox.publish(CompanyWanted(name="Acme", then_fail=options.pop("then_fail", False)), **options)
    return Delivery.objects.get(subscriber="tests.make_company")


def test_news_of_a_change_that_rolls_back_is_never_sent():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        publish()
        raise ZeroDivisionError
    assert not Delivery.objects.exists()


def test_a_task_delivered_twice_is_handled_once():
    delivery = publish()
    outbox.deliver(delivery.pk)
    with later(minutes=1):
        outbox.deliver(delivery.pk)
    delivery.refresh_from_db()
    assert (delivery.state, delivery.attempts, Company.objects.count()) == ("done", 1, 1)


def test_a_key_publishes_once():
    assert publish(key="once") == publish(key="once")


def test_news_waits_until_it_is_due():
    delivery = publish(due_at=timezone.now() + timedelta(hours=1))
    outbox.deliver(delivery.pk)
    assert (outbox.sweep(), Company.objects.count()) == (0, 0)
    with later(minutes=61):
        assert outbox.sweep() == 1
        outbox.deliver(delivery.pk)
    assert Company.objects.count() == 1


def test_a_failure_is_rolled_back_retried_and_at_last_set_aside():
    delivery = publish(then_fail=True)
    outbox.deliver(delivery.pk)
    delivery.refresh_from_db()
    assert (delivery.state, Company.objects.count()) == ("pending", 0)
    with later(minutes=1):
        outbox.deliver(delivery.pk)
    delivery.refresh_from_db()
    assert (delivery.state, delivery.error) == ("dead", "RuntimeError('broken')")


def test_work_of_a_dead_worker_is_left_alone_until_its_lease_runs_out():
    delivery = publish()
    until = timezone.now() + leases.LEASE
    Delivery.objects.update(due_at=until, wake_at=until)
    outbox.deliver(delivery.pk)
    assert Company.objects.count() == 0
    with later(seconds=11):
        assert (outbox.sweep(), outbox.sweep()) == (1, 0)
        outbox.deliver(delivery.pk)
    assert Company.objects.count() == 1


def test_a_delivery_that_kills_each_worker_is_at_last_set_aside(monkeypatch):
    deaths = []

    def die(**fields):
        deaths.append(fields)
        raise SystemExit

    monkeypatch.setattr(Company.objects, "create", die)
    delivery = publish()
    for minutes in range(5):
        with later(minutes=minutes), suppress(SystemExit):
            outbox.deliver(delivery.pk)
    delivery.refresh_from_db()
    assert (delivery.state, len(deaths)) == ("dead", 2)


def test_a_delivery_is_set_aside_even_if_giving_up_fails(monkeypatch):
    subscriber = replace(outbox.SUBSCRIBERS["tests.make_company"], attempts=1, give_up=make_company)
    monkeypatch.setitem(outbox.SUBSCRIBERS, subscriber.name, subscriber)
    delivery = publish(then_fail=True)
    outbox.deliver(delivery.pk)
    delivery.refresh_from_db()
    assert (delivery.state, Company.objects.count()) == ("dead", 0)
