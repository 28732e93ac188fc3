"""Where a port listens."""

import errno
import ipaddress
import socket
from dataclasses import dataclass
from typing import Self


class CannotListen(Exception):
    """The text is a sentence for the operator."""


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    """0 lets the system choose."""

    @classmethod
    def parse(cls, text: str) -> Self:
        host, _, port = text.strip().rpartition(":")
        if not (host and port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
            raise ValueError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:50051 or [::]:50051")
        return cls(host.removeprefix("[").removesuffix("]"), int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def bind(self) -> socket.socket:
        """Open a listening socket here; or raise `CannotListen`."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        everywhere = self.host == "::" and socket.has_dualstack_ipv6()
        try:
            return socket.create_server(
                (self.host, self.port), family=family, backlog=2048, dualstack_ipv6=everywhere
            )
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CannotListen(f"another program is already listening on {self}") from None
            raise CannotListen(f"cannot listen on {self}: {error.strerror}") from None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
