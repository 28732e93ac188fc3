"""The HTTP port: Connect, gRPC-Web and plain JSON, and the web page."""

from turnhall_service.transports.http.port import HttpPort

__all__ = ["HttpPort"]
