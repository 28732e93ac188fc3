"""Runs the tests that each client keeps in its own language."""

import re

from tests.clients import builds

pytestmark = builds.MAY_COMPILE


def test_the_typescript_client_passes_its_own_tests():
    printed = builds.run(["npm", "test"], builds.typescript())
    assert re.search(r"\bpass [1-9]", printed)


def test_the_go_client_passes_its_own_tests():
    builds.go_driver()  # So that two workers do not both compile gRPC.
    printed = builds.run(["go", "test", "-v", "-vet=off", "."], builds.ROOT / "clients/go")
    assert "--- PASS" in printed
