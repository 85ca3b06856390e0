import socket
import threading

import pytest
import redis
from django.core.cache import cache

from agents.assistant.models import Configuration
from tests.support.desk import free_port
from tests.support.servers import Redis
from tripdesk.running import web


def use_redis(settings, url):
    settings.CACHES = {"default": {"BACKEND": "tripdesk.running.cache.Cache", "LOCATION": url}}


def test_the_assistant_answers_and_the_admin_saves_while_redis_is_away(chat, custom_tools, settings):
    use_redis(settings, f"redis://127.0.0.1:{free_port()}/0")

    Configuration.objects.create(name="Trial")
    chat.say("a flight from Boston to Chicago in 20 days")

    assert chat.card("options").data["items"]
    assert chat.case.driver == "assistant"


@pytest.mark.postgres
def test_threads_share_their_connection_to_the_cache(settings):
    with Redis() as server, redis.Redis.from_url(server.url) as watcher:
        use_redis(settings, server.url)
        cache.set("count", 0)
        before = watcher.info("stats")["total_connections_received"]

        for _ in range(5):
            thread = threading.Thread(target=lambda: cache.incr("count"))
            thread.start()
            thread.join()

        assert cache.get("count") == 5
        assert watcher.info("stats")["total_connections_received"] == before


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_connection_sends_small_responses_at_once(host):
    if host == "::1" and not has_ipv6():
        pytest.skip("this machine has no IPv6 loopback")
    with (
        web.listen(host, 0) as listener,
        socket.create_connection(listener.getsockname()[:2]),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True
