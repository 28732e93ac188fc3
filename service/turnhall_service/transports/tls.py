"""The certificate that both ports serve."""

import base64
import re
import ssl
from dataclasses import dataclass
from pathlib import Path

from turnhall_service.transports.address import CannotListen

_USABLE_KEYS = {
    "RSA": bytes.fromhex("06092a864886f70d010101"),
    "ECDSA P-256": bytes.fromhex("06082a8648ce3d030107"),
    "ECDSA P-384": bytes.fromhex("06052b81040022"),
}
"""The kinds of key that every gRPC client accepts, and how a certificate names each in DER."""


@dataclass(frozen=True, slots=True)
class Tls:
    certificate: Path
    key: Path

    def check(self) -> None:
        """Raise `CannotListen` unless the two files are a usable pair. gRPC would only log it."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.certificate, self.key, password="")
        except OSError as error:
            if isinstance(error, ssl.SSLError) and str(error.reason).endswith("KEY_TOO_SMALL"):
                raise CannotListen(
                    f"a key in {self.certificate} is too short to be safe; "
                    "an RSA key needs at least 2048 bits"
                ) from None
            raise CannotListen(
                f"{self.certificate} and {self.key} must be a PEM certificate and its own key, "
                "with no password"
            ) from None
        first = re.search(rb"CERTIFICATE-----(.*?)-----END", self.certificate.read_bytes(), re.S)
        own = base64.b64decode(first[1]) if first else b""
        if not any(name in own for name in _USABLE_KEYS.values()):
            raise CannotListen(
                f"gRPC clients cannot use the kind of key in {self.certificate}; "
                f"get a certificate with one of these: {', '.join(_USABLE_KEYS)}"
            )
