"""Serves the web page and the OpenAPI file, which ship in the package."""

from pathlib import Path

from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_BUNDLE = Path(__file__).parents[2] / "web"
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    # Ask each time, so that an upgrade of the server upgrades the page.
    "cache-control": "no-cache",
}


class Page(StaticFiles):
    def __init__(self, directory: Path = _BUNDLE) -> None:
        super().__init__(directory=directory, html=True, check_dir=False)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def openapi_file() -> Route:
    return Route("/openapi.json", Page(_BUNDLE.with_name("openapi")))
