"""Just enough HTTP/2 to send what no gRPC library would."""

import struct

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
DATA, HEADERS, SETTINGS, GOAWAY = 0, 1, 4, 7
ACK = END_STREAM = 1
END_HEADERS = 4


def frame(kind, flags=0, stream=0, payload=b""):
    return len(payload).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + payload


def frames(reader):
    """Yield the kind, flags, stream and payload of each frame, until the connection ends."""
    while len(head := reader.read(9)) == 9:
        yield *struct.unpack(">BBI", head[3:]), reader.read(int.from_bytes(head[:3]))


def header_block(headers):
    """Write each header in full. Names and values must be shorter than 127 bytes."""
    return b"".join(
        bytes([0, len(name), *name.encode(), len(value), *value.encode()])
        for name, value in headers.items()
    )


def half_a_call(stream, path, sent=10):
    """Begin a gRPC call whose message lacks its last byte."""
    headers = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "test"}
    headers |= {"content-type": "application/grpc", "te": "trailers"}
    data = struct.pack(">BI", 0, sent + 1) + bytes(sent)
    return frame(HEADERS, END_HEADERS, stream, header_block(headers)) + frame(DATA, 0, stream, data)


def answer_with_status(connection, status):
    """Answer one request as a proxy does that knows nothing of gRPC, and take no more."""
    with connection.makefile("rb") as reader:
        reader.read(len(PREFACE))
        connection.sendall(frame(SETTINGS) + frame(SETTINGS, ACK))
        for kind, _, stream, _ in frames(reader):
            if kind == HEADERS:
                block = header_block({":status": str(status), "content-type": "text/html"})
                connection.sendall(
                    frame(GOAWAY, payload=struct.pack(">II", stream, 0))
                    + frame(HEADERS, END_HEADERS, stream, block)
                    + frame(DATA, END_STREAM, stream, b"<h1>The origin is down</h1>")
                )
                return
