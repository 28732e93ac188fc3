"""A refusal in Connect's terms."""

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from protobuf import wkt

from turnhall_service.api.errors import STATUS_CODES, error_info
from turnhall_service.core.refusal import Refusal


def connect_error(refusal: Refusal) -> ConnectError:
    info = error_info(refusal)
    type_url = f"type.googleapis.com/{info.DESCRIPTOR.full_name}"
    detail = wkt.Any(type_url=type_url, value=info.SerializeToString())
    return ConnectError(Code[STATUS_CODES[refusal.reason]], str(refusal), [detail])
