"""The OpenAPI document, made from the operations and msgspec's schemas of their shapes."""

import inspect
from importlib.metadata import version
from typing import Any

import msgspec

from harmonies_service.api import problems
from harmonies_service.api.operation import Operation
from harmonies_service.api.routes import GROUPS, OPERATIONS
from harmonies_service.settings import Settings

_REF = "#/components/schemas/{name}"


def document(settings: Settings) -> dict[str, Any]:
    shapes = [s for op in OPERATIONS for s in (op.body, op.answer) if isinstance(s, type)]
    _, schemas = msgspec.json.schema_components([*shapes, problems.Problem], ref_template=_REF)
    paths: dict[str, Any] = {}
    for tag, operations in GROUPS.items():
        for op in operations:
            paths.setdefault(op.path, {})[op.method.lower()] = _operation(op, tag)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Harmonies", "version": version("harmonies")},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json(shape: type, media_type: str = "application/json") -> dict[str, Any]:
    return {media_type: {"schema": {"$ref": _REF.format(name=shape.__name__)}}}


def _operation(op: Operation, tag: str) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(op.handler) or "").partition("\n\n")
    answer: dict[str, Any] = {"description": "Success."}
    if op.answer:
        answer["content"] = {op.answer: {}} if isinstance(op.answer, str) else _json(op.answer)
    parameters = [
        {"name": part[1:-1], "in": "path", "required": True, "schema": {"type": "string"}}
        for part in op.path.split("/")
        if part.startswith("{")
    ]
    if op.query:
        fields = msgspec.json.schema(op.query)["$defs"][op.query.__name__]["properties"]
        parameters += [{"name": name, "in": "query", "schema": s} for name, s in fields.items()]
    described = {
        "operationId": op.id,
        "tags": [tag],
        "summary": summary,
        "description": description,
        "parameters": parameters,
        "security": {"ignored": [], "optional": [{}, {"token": []}], "required": [{"token": []}]}[
            op.token
        ],
        "responses": {
            str(op.status): answer,
            "default": {
                "description": "A problem.",
                "content": _json(problems.Problem, problems.MEDIA_TYPE),
            },
        },
    }
    if op.body:
        described["requestBody"] = {"content": _json(op.body)}
    return described
