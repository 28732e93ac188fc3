import functools

import pytest

from tests.clients import swap
from tests.clients.proxy import Proxy
from tests.clients.remote import FLAVOURS, Driver, Remote
from tests.clients.scripted_http import ScriptedWithHttp
from tests.clients.scripted_multiplex import HELD
from tests.support.server import Server
from tests.support.sign_in import AUDIENCE, ISSUER, StandInSignIn
from turnhall import Client

KEY = "an-operator-key-for-the-clients"


@pytest.fixture(scope="session")
def drivers():
    """Returns a language's driver, which starts when it is first needed."""
    started = []

    @functools.cache
    def driver(language):
        started.append(Driver(language))
        return started[-1]

    yield driver
    for each in started:
        each.stop()


@pytest.fixture(scope="session")
def keyed_server(tmp_path_factory):
    """A shared server with an operator key, an open lobby and a sign-in. Leave it running."""
    flags = "--operator-key", KEY, "--open-lobby", "--plugin", swap.__file__
    with StandInSignIn() as sign_in:
        jwts = "--jwks-url", sign_in.url, "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE
        shared = Server(tmp_path_factory.mktemp("keyed"), *flags, *jwts)
        shared.key, shared.sign_in = KEY, sign_in
        try:
            yield shared.start()
        finally:
            shared.kill()


@pytest.fixture(params=FLAVOURS)
def flavour(request):
    return request.param


@pytest.fixture
def connect_as(drivers):
    """Makes a client of a flavour, with a `proxy` between it and the server.

    A multiplexed one holds a watch open, unless it is `idle`. All else that it does must then ride
    on that connection, unless the test is `faulty` and breaks it.
    """
    clients, riding = [], []

    def connect_as(flavour, server, *, faulty=False, idle=False, **settings):
        language, _, way = flavour.partition("/")
        address = server.address if language in ("python", "go") else server.http_url
        proxy = Proxy(address, refuses_multiplex=way == "plain")
        if way == "grpc-web":
            settings["grpc_web"] = True
        client = Remote(drivers(language), proxy.address, **settings)
        client.proxy = proxy
        clients.append(client)
        if way == "multiplexed" and not idle:
            client.held = spare_match(server)
            next(client.WatchMatch(**client.held))
            if not faulty:
                riding.append((proxy, proxy.requests))
        return client

    yield connect_as
    plain_requests = sum(proxy.requests - before for proxy, before in riding)
    for client in clients:
        client.close()
    for client in clients:
        client.proxy.stop()
    assert plain_requests == 0


@functools.cache
def spare_match(server):
    """A match to watch by a token, which leaves the client's own credential unused."""
    if isinstance(server, ScriptedWithHttp):
        return {"match_id": HELD, "token": "token"}
    with Client(server.address) as hall:
        made = hall.create_match("starslide", ["Ann", "Bo"])
    return {"match_id": made.match.id, "token": made.tokens[0]}


@pytest.fixture
def connect(connect_as, flavour):
    return functools.partial(connect_as, flavour)


@pytest.fixture
def fake():
    server = ScriptedWithHttp()
    yield server
    server.stop()
