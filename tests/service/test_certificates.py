"""A server starts only with a certificate that gRPC clients can use."""

import grpc
import pytest

from tests.client.certificates import self_signed
from turnhall_service.transports.address import CannotListen
from turnhall_service.transports.tls import Tls


@pytest.mark.parametrize("kind", ["rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-384"])
async def test_a_usual_kind_of_key_is_served(start_service, tmp_path, kind):
    key, certificate = self_signed(tmp_path, kind)
    service = await start_service(tmp_path / "turnhall.db", tls=Tls(certificate, key))
    credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
    client = await service.connect(credentials=credentials)
    assert (await client.list_rulesets()).rulesets


@pytest.mark.parametrize(
    "kind",
    [
        "ed25519",
        "ed448",
        "rsa-pss",
        "ec -pkeyopt ec_paramgen_curve:P-521",
        "ec -pkeyopt ec_paramgen_curve:secp256k1",
    ],
)
async def test_any_other_kind_is_refused_with_the_kinds_that_work(start_service, tmp_path, kind):
    key, certificate = self_signed(tmp_path, kind)
    with pytest.raises(CannotListen, match="one of these: RSA, ECDSA P-256"):
        await start_service(tmp_path / "turnhall.db", tls=Tls(certificate, key))


def test_a_short_key_is_refused_as_that(tmp_path):
    key, certificate = self_signed(tmp_path, "rsa:1024")
    with pytest.raises(CannotListen, match="an RSA key needs at least 2048 bits"):
        Tls(certificate, key).check()
