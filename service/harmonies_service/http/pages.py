"""Files beside the API: its OpenAPI document, the reference page and the page to play on."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import msgspec
from litestar import Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.handlers import HTTPRouteHandler
from litestar.response import File
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from harmonies_service.http.middleware import conditional_get
from harmonies_service.settings import Settings

_STATIC = Path(__file__).parent / "static"
_WEB = Path(__file__).parents[1] / "web"
_STRICT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_SWAGGER_POLICY = _STRICT_POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
_TO_THE_PAGE = (
    '<nav class="swagger-ui"><p class="wrapper"><a href="{}/">Play in the browser</a></p></nav>'
)
_REVALIDATE = CacheControlHeader(no_cache=True)


def pages(settings: Settings, document: Callable[[], object]) -> Router:
    """`document` makes the OpenAPI document, when it is first asked for."""
    encoded = cache(lambda: msgspec.json.encode(document()))

    @get("/openapi.json", media_type="application/json")
    async def get_document() -> Response[bytes]:
        return Response(encoded(), headers={"etag": etag_of(encoded())})

    reference = (_STATIC / "docs.html").read_text().replace('"/docs', f'"{settings.root()}/docs')
    if settings.web == "on":
        reference = reference.replace("<!--page-->", _TO_THE_PAGE.format(settings.root()))

    @get("/docs", media_type="text/html")
    async def get_reference() -> Response[str]:
        headers = _headers(_SWAGGER_POLICY) | {"etag": etag_of(reference.encode())}
        return Response(reference, headers=headers)

    routes: list[ControllerRouterHandler] = [
        get_document,
        get_reference,
        _page("/docs/start.js", _STATIC / "start.js", _SWAGGER_POLICY),
        *(
            _page(f"/docs/{name}", _swagger_files() / name, _SWAGGER_POLICY)
            for name in ("swagger-ui.css", "swagger-ui-bundle.js")
        ),
    ]
    if settings.web == "on":
        routes.append(_page("/", _WEB / "index.html", _STRICT_POLICY))
        routes.append(create_static_files_router("/web", [_WEB], cache_control=_REVALIDATE))
    return Router(
        "/",
        route_handlers=routes,
        middleware=[conditional_get],
        cache_control=_REVALIDATE,
        opt={"page": True},
    )


def etag_of(content: bytes) -> str:
    return f'"{sha256(content).hexdigest()[:16]}"'


def _page(path: str, file: Path, policy: str) -> HTTPRouteHandler:
    async def get_page() -> File:
        headers = _headers(policy)
        return File(file, filename=file.name, content_disposition_type="inline", headers=headers)

    return get(path)(get_page)


def _headers(policy: str) -> dict[str, str]:
    return {"content-security-policy": policy, "referrer-policy": "no-referrer"}


def _swagger_files() -> Path:
    # Found, not imported: only the package's files are wanted.
    package = find_spec("swagger_ui")
    assert package and package.origin
    return Path(package.origin).parent / "static"
