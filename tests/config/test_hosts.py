import socket

import httpx
import pytest

from config.env import hosts


def test_open_to_a_network_it_answers_to_its_own_names_and_addresses_only(embedded):
    embedded.seed()
    port = httpx.URL(embedded.serve("--no-prepare", "--host", "0.0.0.0").url).port

    def status(address, host):
        url = f"http://{address}:{port}/accounts/login/"
        return httpx.get(url, headers={"Host": host}, trust_env=False, timeout=60).status_code

    assert status("127.0.0.1", socket.gethostname()) == 200
    assert status("127.0.0.1", "made-up.example") == 400
    # Stands in for the machine's address on its network.
    assert status("127.0.0.1", "127.0.0.2") == 400
    assert status("127.0.0.2", "127.0.0.2") == 200


@pytest.mark.parametrize(
    ("allowed", "https", "host", "shown"),
    [
        (hosts.LOOPBACK, False, "::1", "http://[::1]:81/"),
        (hosts.LOOPBACK, False, "0.0.0.0", "http://127.0.0.1:81/"),
        (["localhost"], False, "127.0.0.1", "http://localhost:81/"),
        (["a.test", "localhost"], False, "0.0.0.0", "http://localhost:81/"),
        ([".a.test"], False, "0.0.0.0", "http://a.test:81/ and listens on 0.0.0.0 port 81"),
        (["a.test"], True, "127.0.0.1", "https://a.test/ and listens on 127.0.0.1 port 81"),
    ],
)
def test_the_printed_address_is_one_that_answers(settings, allowed, https, host, shown):
    settings.ALLOWED_HOSTS, settings.HTTPS = allowed, https
    assert hosts.whereabouts(host, host, 81) == shown
