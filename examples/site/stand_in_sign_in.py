"""A STAND-IN for your app's sign-in. It believes any name that is typed, so never deploy it.

On loopback it serves the site's static files, a short-lived JWT at POST /jwt, and the public key
that Turnhall checks those with at GET /jwks.json.
"""

import argparse
import json
import secrets
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm

ISSUER, AUDIENCE = "stand-in", "turnhall"
KEY, KEY_ID = ec.generate_private_key(ec.SECP256R1()), secrets.token_hex(8)
LONGEST_NAME = 64


def signed(name: str, seconds: float) -> str:
    """Return a JWT. Its `sub` is what other people challenge this person by."""
    now = time.time()
    claims = {"iss": ISSUER, "aud": AUDIENCE, "iat": int(now), "exp": now + seconds}
    return jwt.encode(claims | {"sub": name.lower(), "name": name}, KEY, "ES256", {"kid": KEY_ID})


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, *request: Any, seconds: float) -> None:
        self.seconds = seconds
        super().__init__(*request, directory=Path(__file__).with_name("public"))

    def do_GET(self) -> None:
        if self.path != "/jwks.json":
            return super().do_GET()
        key = ECAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": KEY_ID}
        return self.answer(200, {"keys": [key]})

    def do_POST(self) -> None:
        if self.path != "/jwt":
            return self.send_error(404)
        length = self.headers.get("content-length", "")
        body = self.rfile.read(min(int(length), 1024)) if length.isdecimal() else b""
        name = body.decode(errors="replace").strip()
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            return self.answer(400, {"error": f"A name has 1 to {LONGEST_NAME} plain characters."})
        return self.answer(200, {"jwt": signed(name, self.seconds)})

    def answer(self, status: int, body: object) -> None:
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--seconds", type=float, default=300, help="how long each JWT lasts")
    flags = parser.parse_args()
    handler = partial(Handler, seconds=flags.seconds)
    with ThreadingHTTPServer(("127.0.0.1", flags.port), handler) as server:
        print(f"Open http://127.0.0.1:{server.server_port}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
