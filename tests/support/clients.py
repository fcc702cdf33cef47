"""An outside program's view of a running server: cookies, HTTP and sockets."""

import json

import httpx
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from .factories import PASSWORD

PATIENCE = 200


def signed_in(user):
    """Django's test client with a session."""
    client = Client()
    client.force_login(user)
    return client


def session_of(user):
    return signed_in(user).cookies["sessionid"].value


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def program(token):
    """Django's test client with a token, and no cookie to pass the CSRF check with."""
    return Client(enforce_csrf_checks=True, headers=bearing(token))


class Socket:
    def __init__(self, url, path, session="", origin=None, token=None, headers=None):
        sent = {"Cookie": f"sessionid={session}"} | ({} if token is None else bearing(token))
        self.connection = connect(
            url.replace("http", "ws", 1) + path,
            origin=origin or url,
            additional_headers=sent | (headers or {}),
            proxy=None,
            max_queue=None,
        ).__enter__()

    def receive(self):
        return json.loads(self.connection.recv(PATIENCE))

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def ask(self, **message):
        self.send(**message)
        return self.receive()

    def play(self, state, moves):
        for move in moves:
            state = self.ask(type="move", v=state["v"], move=move)
            assert state["type"] == "state", state
            assert "refused" not in state, state
        return state

    def close_code(self):
        """Read on until the server closes."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code

    def close(self):
        self.connection.close()


class Visitor:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)
        self.http.get("/accounts/signup/")

    def post(self, path, **request):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(path, headers=headers, **request)

    def sign_up(self, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup/", data=form).status_code == 302
        return self

    def start(self, **wanted):
        return self.post("/api/v1/games", json=wanted).raise_for_status().json()

    def socket(self, game_id, url=None):
        return Socket(url or self.url, f"/ws/games/{game_id}/", self.http.cookies["sessionid"])
