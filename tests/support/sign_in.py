"""Stands in for an app's own sign-in: it signs JWTs, and serves its public keys on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm

from tests.support.service import KEY
from turnhall_service.api.admission import Policy
from turnhall_service.people.credentials import SignInSettings

ISSUER, AUDIENCE = "https://sign-in.example.com", "turnhall"


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


class StandInSignIn:
    def __init__(self):
        self.keys = {"first": new_key()}
        self.fetches = 0
        self.up = True
        self.answering = threading.Event()
        """While this is clear, the key server hangs."""
        self.answering.set()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                outer.fetches += 1
                outer.answering.wait(30)
                self.send_response(200 if outer.up else 503)
                self.end_headers()
                self.wfile.write(json.dumps({"keys": outer.published()}).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/jwks.json"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def published(self):
        return [
            ECAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": name}
            for name, key in self.keys.items()
        ]

    def token(self, sub, name=None, *, lasts=600, kid="first", key=None, **claims):
        """A claim that is given as `None` is left out."""
        now = time.time()
        usual = {"iss": ISSUER, "aud": AUDIENCE, "iat": int(now), "exp": now + lasts}
        given = usual | {"sub": sub, "name": name} | claims
        payload = {claim: value for claim, value in given.items() if value is not None}
        return jwt.encode(payload, key or self.keys[kid], "ES256", {"kid": kid})

    def settings(self, open_lobby=True):
        """Return what `Service` needs to take these JWTs."""
        return {
            "sign_in": SignInSettings(self.url, ISSUER, AUDIENCE),
            "policy": Policy(operator_keys=(KEY,), open_lobby=open_lobby),
        }

    def flags(self):
        """And what `turnhall serve` needs."""
        issuer = "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE
        return "--operator-key", KEY, "--jwks-url", self.url, *issuer
