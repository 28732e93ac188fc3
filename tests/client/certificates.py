"""A certificate for a test server on loopback."""

import subprocess

from tests.support.programs import need


def self_signed(folder):
    """Return the paths of a new key and of its certificate."""
    openssl = need("openssl", "apt-get install openssl")
    arguments = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
        " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([openssl, *arguments.split()], cwd=folder, check=True, capture_output=True)
    return folder / "key", folder / "cert"
