"""The OpenAPI document, made from the operations and msgspec's schemas of their shapes."""

from importlib.metadata import version

from harmonies_service.api.openapi import errors, examples, headers, prose
from harmonies_service.api.openapi.operations import describe
from harmonies_service.api.openapi.schemas import Json, Schemas
from harmonies_service.api.problems import Problem
from harmonies_service.api.routes import GROUPS, OPERATIONS
from harmonies_service.settings import Settings


def document(settings: Settings) -> Json:
    """The document of a server with these settings, whose limits it shows."""
    shapes = [s for op in OPERATIONS for s in (op.body, op.answer) if isinstance(s, type)]
    schemas = Schemas([*shapes, Problem], settings)
    paths: Json = {}
    for tag, operations in GROUPS.items():
        for op in operations:
            paths.setdefault(op.path, {})[op.method.lower()] = describe(op, tag, schemas, settings)
    samples = examples.answers(settings) | errors.examples(settings)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Harmonies",
            "version": version("harmonies"),
            "description": prose.introduction(settings),
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": [{"name": tag, "description": prose.TAGS[tag]} for tag in GROUPS],
        "paths": paths,
        "components": {
            "schemas": schemas.components,
            "parameters": headers.REQUEST,
            "headers": headers.RESPONSE,
            "responses": errors.shared_responses(settings),
            "examples": {name: {"value": value} for name, value in samples.items()},
            "securitySchemes": headers.SECURITY_SCHEMES,
        },
    }
