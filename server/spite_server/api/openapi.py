"""The OpenAPI document, made from the routes' own types."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from starlette.responses import Response

from ..protocol.answers import Refused
from ..protocol.messages import ServerMessage
from ..protocol.requests import GAME_FRAME, NEWS_FRAME
from .callers import COOKIE
from .endpoints import JSON, Endpoint

_ABOUT = "The sockets' messages are among the schemas: ServerMessage, and from the client GameFrame and NewsFrame."
_TOKEN: list[dict[str, list[str]]] = [{"bearer": []}, {"cookie": []}]


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, _: object) -> bool:
        return False


def openapi_document(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    shapes: dict[object, tuple[JsonSchemaMode, TypeAdapter[Any]]] = {
        "Refused": ("serialization", TypeAdapter(Refused)),
        "ServerMessage": ("serialization", TypeAdapter(ServerMessage)),
        "GameFrame": ("validation", GAME_FRAME),
        "NewsFrame": ("validation", NEWS_FRAME),
    }
    for endpoint in endpoints:
        if endpoint.answer is not Response:
            shapes[endpoint.answer] = "serialization", TypeAdapter(endpoint.answer)
        if body := endpoint.body:
            shapes[body] = "validation", TypeAdapter(body)
    found, shared = TypeAdapter.json_schemas(
        [(key, *shape) for key, shape in shapes.items()],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Untitled,
    )
    schemas = {key: schema for (key, _), schema in found.items()}

    paths: dict[str, dict[str, Any]] = defaultdict(dict)
    for endpoint in endpoints:
        paths[endpoint.path.replace(":path", "")][endpoint.method.lower()] = _operation(endpoint, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Spite and Malice", "version": version("spite-and-malice"), "description": _ABOUT},
        "paths": dict(paths),
        "components": {
            "schemas": shared["$defs"] | {name: schemas[name] for name in ("ServerMessage", "GameFrame", "NewsFrame")},
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
            },
        },
    }


def _operation(endpoint: Endpoint, schemas: Mapping[object, Any]) -> dict[str, Any]:
    answer = {endpoint.media: {"schema": schemas.get(endpoint.answer, {})}}
    refused = {"description": "A refusal", "content": {JSON: {"schema": schemas["Refused"]}}}
    in_path = re.findall(r"\{(\w+)", endpoint.path)
    operation: dict[str, Any] = {
        "summary": (endpoint.handler.__doc__ or "").partition("\n")[0],
        "parameters": [
            *({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in in_path),
            *(
                {"name": name, "in": "query", "schema": shape.json_schema()}
                for name, (shape, _) in endpoint.query.items()
            ),
        ],
        "responses": {"4XX": refused, "503": refused}
        | {str(status): {"description": "The answer", "content": answer} for status in endpoint.statuses},
    }
    if body := endpoint.body:
        operation["requestBody"] = {"content": {JSON: {"schema": schemas[body]}}}
    if "player" in endpoint.parameters:
        operation["security"] = _TOKEN
    elif "viewer" in endpoint.parameters:
        operation["security"] = [*_TOKEN, {}]
    return operation
