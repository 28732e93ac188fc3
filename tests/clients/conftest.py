import functools

import pytest

from tests.clients import swap
from tests.clients.proxy import Proxy
from tests.clients.remote import Driver, Remote
from tests.clients.scripted_http import ScriptedWithHttp
from tests.support.server import Server
from tests.support.sign_in import AUDIENCE, ISSUER, StandInSignIn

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


@pytest.fixture(params=["python", "go", "typescript", "grpc-web"])
def flavour(request):
    """Each client. "grpc-web" is the TypeScript one over Connect's gRPC-Web transport."""
    return request.param


@pytest.fixture
def connect_as(drivers):
    """Makes a client of a flavour. With `faulty`, its `proxy` stands between it and the server."""
    clients, proxies = [], []

    def connect_as(flavour, server, *, faulty=False, **settings):
        over_grpc = flavour in ("python", "go")
        address = server.address if over_grpc else server.http_url
        if faulty:
            proxies.append(Proxy(address))
            address = proxies[-1].address
        if flavour == "grpc-web":
            settings["grpc_web"] = True
        clients.append(Remote(drivers(flavour if over_grpc else "typescript"), address, **settings))
        clients[-1].proxy = proxies[-1] if faulty else None
        return clients[-1]

    yield connect_as
    for client in clients:
        client.close()
    for proxy in proxies:
        proxy.stop()


@pytest.fixture
def connect(connect_as, flavour):
    return functools.partial(connect_as, flavour)


@pytest.fixture
def fake():
    server = ScriptedWithHttp()
    yield server
    server.stop()
