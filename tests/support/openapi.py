"""Holds JSON to the OpenAPI file that a server serves."""

from openapi_schema_validator import OAS30Validator, oas30_format_checker

from tests.support.web import fetch, post

SERVICE = "/turnhall.v1.GameService/"


class Described:
    """The file leaves objects open for later releases. Here a field that it lacks is an error."""

    def __init__(self, server):
        self._server = server
        self.file = fetch(f"{server.http_url}/openapi.json").json
        self.answered = set()
        self.game_messages = set()
        for schema in self.file["components"]["schemas"].values():
            if schema["type"] == "object":
                schema.setdefault("additionalProperties", False)

    def call(self, name, request, **headers):
        """Make a call that must succeed, and check the request and the answer."""
        operation = self.file["paths"][SERVICE + name]["post"]
        self._check_body(operation["requestBody"], request)
        reply = post(self._server, name, request, **headers)
        assert (reply.status, reply.headers["content-type"]) == (200, "application/json"), reply
        self._check_body(operation["responses"]["200"], reply.json)
        self.answered.add(name)
        return reply.json

    def refusal(self, name, request, **headers):
        """Make a call that must be refused, and check the refusal."""
        reply = post(self._server, name, request, **headers)
        assert reply.status >= 400
        assert reply.headers["content-type"] == "application/json"
        refused = self.file["paths"][SERVICE + name]["post"]["responses"]["default"]["$ref"]
        self._check_body(self.file["components"]["responses"][refused.split("/")[-1]], reply.json)
        return reply

    def check(self, schema_name, value):
        schema = {"$ref": f"#/components/schemas/{schema_name}"}
        schema["components"] = self.file["components"]
        OAS30Validator(schema, format_checker=oas30_format_checker).validate(value)
        for packed in _with_a_type(value):
            name = packed.pop("@type").removeprefix("type.googleapis.com/")
            self.game_messages.add(name)
            if name.startswith("google.protobuf."):
                assert list(packed) == ["value"]
            else:
                self.check(name, packed)

    def _check_body(self, body, value):
        self.check(body["content"]["application/json"]["schema"]["$ref"].split("/")[-1], value)


def _with_a_type(value):
    if isinstance(value, dict) and "@type" in value:
        yield dict(value)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _with_a_type(each)
