"""The webhooks' HTTP client, against receivers that answer in every way that HTTP allows."""

import asyncio
import re
import ssl
from contextlib import asynccontextmanager, closing, suppress

import pytest
import trustme

from turnhall_service.transports.poster import Poster

OK = b"HTTP/1.1 200 OK\r\n"


async def post(poster, headers=None):
    return await poster.post(poster.request(headers or {}, b"{}"))


@asynccontextmanager
async def receiving(answer, *, hangs_up=False, tls=None, piece=10**6):
    """Give the receiver's port, and a list of the requests on each of its connections."""
    connections = []

    async def serve(reader, writer):
        connections.append(requests := [])
        with closing(writer), suppress(EOFError, ConnectionError):
            while not (hangs_up and requests):
                head = await reader.readuntil(b"\r\n\r\n")
                length = int(re.search(rb"content-length: (\d+)", head)[1])
                requests.append(head + await reader.readexactly(length))
                for start in range(0, len(answer), piece):
                    writer.write(answer[start : start + piece])
                    await asyncio.sleep(0.001)

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls) as server:
        yield server.sockets[0].getsockname()[1], connections


@pytest.mark.parametrize(
    ("answer", "hangs_up", "status", "connections"),
    [
        (b"HTTP/1.1 204 No Content\r\n\r\n", False, 204, 1),
        (OK + b"Content-Length: 0\r\n\r\n", False, 200, 1),
        (b"HTTP/1.1 500\r\ncontent-length: 17\r\n\r\n" + OK, False, 500, 1),
        (b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 204 \r\n\r\n", False, 204, 1),
        (OK + b"Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\n\r\n", False, 200, 3),
        (OK + b"Content-Length: 99999999\r\n\r\n", False, 200, 3),
        (OK + b"Connection: Close\r\nContent-Length: 0\r\n\r\n", False, 200, 3),
        (b"HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n", False, 200, 3),
        (OK + b"Content-Length: 0\r\n\r\nHTTP/1.1 500\r\n\r\n", False, 200, 3),
        (OK + b"\r\nuntil the end", True, 200, 3),
        (OK + b"Content-Length: 0\r\n\r\n", True, 200, 3),
    ],
)
async def test_a_connection_is_used_again_only_where_the_answers_end_is_sure(
    answer, hangs_up, status, connections
):
    async with receiving(answer, hangs_up=hangs_up) as (port, heard):
        with closing(Poster(f"http://127.0.0.1:{port}")) as poster:
            assert [await post(poster) for _ in range(3)] == [status] * 3
    assert (len(heard), sum(map(len, heard))) == (connections, 3)


async def test_an_answer_may_come_a_byte_at_a_time():
    answer = b"HTTP/1.1 100\r\n\r\n" + OK + b"Content-Length: 2\r\n\r\nok"
    async with receiving(answer, piece=1) as (port, heard):
        with closing(Poster(f"http://127.0.0.1:{port}")) as poster:
            assert [await post(poster) for _ in range(2)] == [200, 200]
    assert len(heard) == 1


async def test_what_a_receiver_says_unasked_does_not_pass_for_the_next_answer():
    refusal = b"HTTP/1.1 500\r\nContent-Length: 0\r\n\r\n"
    answer = refusal + b"HTTP/1.1 204\r\n\r\n"
    async with receiving(answer, piece=len(refusal)) as (port, _):
        with closing(Poster(f"http://127.0.0.1:{port}")) as poster:
            assert await post(poster) == 500
            await asyncio.sleep(0.2)
            assert await post(poster) == 500


@pytest.mark.parametrize("answer", [b"", OK, b"SSH-2.0\r\n\r\n", OK + b"x" * 100_000])
async def test_what_is_no_whole_answer_is_no_success(answer):
    async with receiving(answer, hangs_up=True) as (port, _):
        with pytest.raises((ConnectionError, ValueError)):
            await post(Poster(f"http://127.0.0.1:{port}"))


async def test_all_of_the_url_is_sent_and_the_certificate_is_checked(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    async with receiving(b"HTTP/1.1 204\r\n\r\n", tls=tls) as (port, heard):
        url = f"https://127.0.0.1:{port}/é a/%2F?key=1#part"
        with pytest.raises(ssl.SSLCertVerificationError):
            await post(Poster(url))
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        with closing(Poster(url)) as poster:
            assert await post(poster, {"webhook-id": "1"}) == 204
    assert heard[-1][0].decode().split("\r\n") == [
        "POST /%C3%A9%20a/%2F?key=1 HTTP/1.1",
        f"host: 127.0.0.1:{port}",
        "user-agent: turnhall",
        "webhook-id: 1",
        "content-length: 2",
        "",
        "{}",
    ]
