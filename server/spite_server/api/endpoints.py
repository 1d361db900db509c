"""A route is a typed function. Its signature says what it is given and what it answers, to the server and to OpenAPI.

A parameter is filled in by its name, in order: see `_given`. One that has a default comes from the query.
"""

import inspect
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar, get_type_hints

import orjson
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import LARGEST, read_body, read_parameter
from .callers import caller_id, known_caller, node_of, spend_on_a_page

Answerer: TypeAlias = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Answerer)

JSON = "application/json"


class Endpoint:
    def __init__(
        self, method: str, path: str, handler: Answerer, statuses: Sequence[int], media: str, free: bool, file: Any
    ) -> None:
        self.method, self.path, self.handler, self.statuses, self.media = method, path, handler, statuses, media
        self.parameters = get_type_hints(handler, include_extras=True)
        self.answer = self.parameters.pop("return")
        self.body = file or self.parameters.get("body")
        defaults = {name: each.default for name, each in inspect.signature(handler).parameters.items()}
        self.query = {
            name: (TypeAdapter[Any](self.parameters[name]), default)
            for name, default in defaults.items()
            if default is not inspect.Parameter.empty
        }
        # These two parameters charge for themselves.
        self._charges = not free and self.parameters.keys().isdisjoint({"player", "viewer"})

    async def respond(self, request: Request) -> Response:
        if self._charges:
            await spend_on_a_page(request)
        response = Response(status_code=self.statuses[0], media_type=JSON)
        answer = await self.handler(**{name: await self._given(name, request, response) for name in self.parameters})
        if isinstance(answer, Response):
            return answer
        response.body = orjson.dumps(answer)
        response.headers["content-length"] = str(len(response.body))
        return response

    async def _given(self, name: str, request: Request, response: Response) -> object:
        match name:
            case "request":
                return request
            case "response":  # for a cookie, or another of its statuses
                return response
            case "node":
                return node_of(request)
            case "player":
                return await known_caller(request)
            case "viewer":
                return await caller_id(request)
            case "body":
                return read_body(await body_of(request, LARGEST), self.parameters[name])
        if name in self.query:
            (shape, default), text = self.query[name], request.query_params.get(name)
            return default if text is None else read_parameter(name, text, shape)
        return request.path_params[name]


class Endpoints(list[Endpoint]):
    def add(
        self, method: str, path: str, *statuses: int, media: str = JSON, free: bool = False, file: Any = None
    ) -> Callable[[H], H]:
        """The first status is the usual one. A route that is `free` counts against no limit.

        `file` is the shape of a body that is so large that the route reads it by itself.
        """

        def register(handler: H) -> H:
            self.append(Endpoint(method, path, handler, statuses or (200,), media, free, file))
            return handler

        return register


def starlette_routes(endpoints: Iterable[Endpoint]) -> list[Route]:
    """One for each path, so that a 405 names all its methods."""
    by_path: dict[str, dict[str, Endpoint]] = defaultdict(dict)
    for endpoint in endpoints:
        by_path[endpoint.path][endpoint.method] = endpoint

    async def respond(methods: dict[str, Endpoint], request: Request) -> Response:
        return await methods["GET" if request.method == "HEAD" else request.method].respond(request)

    return [Route(path, partial(respond, methods), methods=list(methods)) for path, methods in by_path.items()]


async def body_of(request: Request, largest: int) -> bytes:
    body, announced = bytearray(), int(request.headers.get("content-length", 0))
    try:
        async for chunk in request.stream():
            body += chunk
            if max(len(body), announced) > largest:
                raise Refusal(Code.TOO_LARGE, f"This body may have at most {largest:,} bytes.")
    except ClientDisconnect:
        raise Refusal(Code.BAD_REQUEST, "The body was cut short.") from None
    return bytes(body)
