"""A certificate for a test server on loopback."""

import subprocess

from tests.support.programs import need


def self_signed(folder, key="ec -pkeyopt ec_paramgen_curve:P-256"):
    """Return the paths of a new key and of its certificate."""
    openssl = need("openssl", "apt-get install openssl")
    arguments = (
        f"req -x509 -newkey {key} -nodes -keyout key -out cert"
        " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([openssl, *arguments.split()], cwd=folder, check=True, capture_output=True)
    return folder / "key", folder / "cert"
