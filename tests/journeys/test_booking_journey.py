import os
import shutil
import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.desk import ROOT, Desk
from tests.support.journey import CHINESE, ENGLISH, travel
from tests.support.model_server import ModelServer, call

pytestmark = pytest.mark.browser


@pytest.fixture
def own_desk(tmp_path):
    return lambda **options: Desk(tmp_path / "desk", **options)


def test_a_customer_books_cancels_and_reaches_a_person_in_either_language(own_desk, new_page):
    with own_desk() as desk:
        for script in (ENGLISH, CHINESE):
            travel(desk, new_page, script)
        assert "Traceback" not in desk.log


def scripted_agent(request):
    search = {"origin": "BOS", "destination": "CHI", "date": str(timezone.localdate() + timedelta(days=14))}
    calls = {
        ENGLISH.search: [call("save_info", facts={"budget": "400 USD"}), call("search_flights", **search)],
        ENGLISH.refine: [call("search_flights", max_stops=0, **search)],
        ENGLISH.cancel: [call("cancel_booking")],
        ENGLISH.refund: [call("refund_status")],
        ENGLISH.person: [call("human")],
    }
    if "refund_status" in request.results:
        return request.results["refund_status"].splitlines()[0]
    return "Here are the flights that fit." if request.results else calls[request.said]


@pytest.mark.slow
def test_the_journey_with_a_model_and_a_take_over_in_mid_step(own_desk, new_page):
    with ModelServer(scripted_agent) as model, own_desk(env=model.env) as desk:
        visitor, console = travel(desk, new_page, ENGLISH)
        expect(visitor.widget.locator("#log")).to_contain_text("Here are the flights that fit.")
        thinking, taken_over = threading.Event(), threading.Event()

        def hesitate(request):
            thinking.set()
            taken_over.wait(60)
            return scripted_agent(request)

        model.script = hesitate
        console.click("#hand-back")
        expect(console.locator("#take-over")).to_be_visible()
        visitor.say(ENGLISH.search)
        assert thinking.wait(60)
        console.click("#take-over")
        expect(console.locator("#hand-back")).to_be_visible()
        taken_over.set()
        console.click("#hand-back")
        expect(visitor.widget.locator("#log").get_by_text("Here are the flights that fit.")).to_have_count(3)
        expect(visitor.cards("options")).to_have_count(3)
        assert model.rejected == []
        assert all(request.body["stream"] for request in model.requests)


@pytest.mark.postgres
def test_the_journey_on_postgresql_and_redis_with_a_worker_of_its_own(services, own_desk, new_page):
    with own_desk(env=services, flags=["--no-worker"]) as desk:
        desk.spawn("worker")
        for script in (ENGLISH, CHINESE):
            travel(desk, new_page, script)
        assert not (desk.data_dir / "tripdesk.sqlite3").exists()
        assert "Traceback" not in desk.log


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_journey_when_installed_outside_the_checkout(source, tmp_path, own_desk, new_page):
    uv = [shutil.which("uv")] if shutil.which("uv") else [sys.executable, "-m", "uv"]
    clean = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}

    def run(*arguments):
        subprocess.run([*uv, *map(str, arguments)], cwd=tmp_path, env=clean, check=True)

    run("venv", "-q", "--python", sys.executable, ".venv")
    if source == "wheel":
        run("build", "-q", "--wheel", "--out-dir", "dist", ROOT)
        run("pip", "install", "-q", *tmp_path.glob("dist/*.whl"))
    else:
        run("pip", "install", "-q", f"git+{ROOT.as_uri()}")
    with own_desk(command=[str(tmp_path / ".venv/bin/tripdesk")]) as desk:
        try:
            travel(desk, new_page, ENGLISH)
        finally:
            # This install has the newest dependencies, and only the log says which one no longer fits.
            assert "Traceback" not in desk.log, desk.log[-3000:]
