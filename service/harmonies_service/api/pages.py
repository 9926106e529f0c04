"""Files beside the API: its OpenAPI document, the reference page and the table in the browser."""

from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from harmonies_service.api import openapi
from harmonies_service.api.replies import JSON, Document, encode
from harmonies_service.settings import Settings

_STATIC = Path(__file__).parent / "static"
_WEB = Path(__file__).parents[1] / "web"
_MEDIA_TYPES = {
    ".html": b"text/html; charset=utf-8",
    ".css": b"text/css; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".svg": b"image/svg+xml",
}
_STRICT_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    b" connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_SWAGGER_POLICY = _STRICT_POLICY.replace(b"style-src 'self'", b"style-src 'self' 'unsafe-inline'")
_REVALIDATE = (b"cache-control", b"no-cache")


def pages(settings: Settings) -> dict[str, Callable[[], Document]]:
    """Each path with a function that gives its content, which is read on first use."""
    swagger = _swagger_files()
    reference = {
        "/docs": _STATIC / "docs.html",
        "/docs/start.js": _STATIC / "start.js",
        "/docs/swagger-ui.css": swagger / "swagger-ui.css",
        "/docs/swagger-ui-bundle.js": swagger / "swagger-ui-bundle.js",
    }
    found: dict[str, Callable[[], Document]] = {"/openapi.json": partial(_openapi, settings)}
    found |= {path: partial(_file, file, _SWAGGER_POLICY) for path, file in reference.items()}
    if settings.web == "on":
        for file in _WEB.glob("*.*"):
            path = "/" if file.name == "index.html" else f"/web/{file.name}"
            found[path] = partial(_file, file, _STRICT_POLICY)
    return found


@cache
def _openapi(settings: Settings) -> Document:
    return Document(encode(openapi.document(settings)), JSON, [_REVALIDATE])


@cache
def _file(file: Path, policy: bytes) -> Document:
    headers = [
        _REVALIDATE,
        (b"content-security-policy", policy),
        (b"referrer-policy", b"no-referrer"),
    ]
    return Document(file.read_bytes(), _MEDIA_TYPES[file.suffix], headers)


def _swagger_files() -> Path:
    # Found, not imported: only the package's files are wanted.
    package = find_spec("swagger_ui")
    assert package and package.origin
    return Path(package.origin).parent / "static"
