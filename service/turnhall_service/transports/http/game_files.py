"""Serves the pictures and elements that games ship. No path is ever looked up on disk."""

from contextlib import suppress
from hashlib import blake2s
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from turnhall_ruleset.hosting import RulesetIndex
from turnhall_ruleset.hosting.static_files import PICTURE_TYPES
from turnhall_service.api.rulesets import STATIC_PATH
from turnhall_service.core.position import Description

_HEADERS = {
    # Opened by itself, an SVG picture could otherwise run script where players' tokens are kept.
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


def game_files(rulesets: RulesetIndex[Description]) -> Route:
    tags = {
        content: f'"{blake2s(content).hexdigest()[:32]}"'
        for newest in rulesets
        for ruleset in rulesets.versions(newest.info.id)
        for content in ruleset.files.values()
    }

    async def serve(request: Request) -> Response:
        game, version, name = request.path_params.values()
        with suppress(LookupError):
            content = rulesets.find(game, version).files[name]
            headers = _HEADERS | {"etag": tags[content]}
            if request.headers.get("if-none-match") == tags[content]:
                return Response(status_code=304, headers=headers)
            kind = PICTURE_TYPES.get(PurePosixPath(name).suffix, "text/javascript")
            return Response(content, headers=headers, media_type=kind)
        return PlainTextResponse("No game has this file.", 404)

    return Route(STATIC_PATH + "/{game}/{version}/{name:path}", serve)
