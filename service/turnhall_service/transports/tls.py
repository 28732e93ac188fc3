"""The certificate that both ports serve."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from turnhall_service.transports.address import CannotListen


@dataclass(frozen=True, slots=True)
class Tls:
    certificate: Path
    key: Path

    def check(self) -> None:
        """Raise `CannotListen` unless the two files are a pair. gRPC would only log it."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.certificate, self.key, password="")
        except OSError:
            raise CannotListen(
                f"{self.certificate} and {self.key} must be a PEM certificate and its own key, "
                "with no password"
            ) from None
