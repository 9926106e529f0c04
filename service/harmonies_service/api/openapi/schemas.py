"""msgspec's schemas, reworked for client generators: named enums and unions, and real limits."""

from collections.abc import Sequence
from typing import Any

import msgspec

from harmonies_service.api.openapi.names import ENUMS, RENAMED, UNIONS
from harmonies_service.api.openapi.prose import FIELDS
from harmonies_service.settings import Settings

Json = dict[str, Any]

_PREFIX = "#/components/schemas/"
_NULL = {"type": "null"}
_ENUM_NAMES = {frozenset(enum.values): name for name, enum in ENUMS.items()}
_LIMIT_KEYWORDS = {"string": "maxLength", "array": "maxItems"}


def ref(name: str) -> Json:
    return {"$ref": _PREFIX + RENAMED.get(name, name)}


class Schemas:
    def __init__(self, shapes: Sequence[type], settings: Settings) -> None:
        self._settings = settings
        self._named: Json = {name: enum.schema() for name, enum in ENUMS.items()}
        for name, schema in _of(shapes).items():
            del schema["title"]
            for field, description in FIELDS.get(name, {}).items():
                schema["properties"][field].setdefault("description", description)
            self._named[RENAMED.get(name, name)] = self._rework(schema)

    @property
    def components(self) -> Json:
        return dict(sorted(self._named.items()))

    def of(self, shape: type) -> Json:
        schema: Json = self._named[RENAMED.get(shape.__name__, shape.__name__)]
        return schema

    def of_query(self, query: type) -> dict[str, Json]:
        """Each parameter's schema. A query has no null: the parameter is left out."""
        fields = {}
        for name, schema in _of([query])[query.__name__]["properties"].items():
            if "anyOf" in schema:
                value, _ = schema.pop("anyOf")
                del schema["default"]
                schema |= value
            fields[name] = self._rework(schema)
        return fields

    def _rework(self, schema: Json) -> Json:
        schema = dict(schema)
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(schema.get(key), dict):
                schema[key] = self._rework(schema[key])
        if "properties" in schema:
            schema["properties"] = {k: self._rework(v) for k, v in schema["properties"].items()}
        if schema.get("required") == []:
            del schema["required"]
        if "$ref" in schema:
            schema |= ref(schema["$ref"])
        if "x-limit" in schema:
            schema[_LIMIT_KEYWORDS[schema["type"]]] = getattr(self._settings, schema.pop("x-limit"))
        if schema.get("maximum", 0) >= 2**31:
            schema["format"] = "int64"
        if "enum" in schema:
            return _enum(schema.pop("enum")) | schema
        if "discriminator" in schema:
            del schema["anyOf"]
            return self._union(schema.pop("discriminator")) | schema
        if "anyOf" in schema:
            return self._nullable(schema.pop("anyOf")) | schema
        return schema

    def _union(self, discriminator: Json) -> Json:
        field = discriminator["propertyName"]
        members = {tag: ref(name) for tag, name in discriminator["mapping"].items()}
        name, description = UNIONS[field]
        self._named[name] = {
            "description": description,
            "oneOf": list(members.values()),
            "discriminator": {
                "propertyName": field,
                "mapping": {tag: member["$ref"] for tag, member in members.items()},
            },
        }
        return ref(name)

    def _nullable(self, choices: list[Json]) -> Json:
        (value,) = (self._rework(choice) for choice in choices if choice != _NULL)
        if "$ref" in value:
            return {"anyOf": [value, _NULL]}
        return value | {"type": [value["type"], "null"]}


def _of(shapes: Sequence[type]) -> dict[str, Json]:
    return msgspec.json.schema_components(shapes, ref_template="{name}")[1]


def _enum(values: list[Any]) -> Json:
    if len(values) == 1:
        return {"type": "integer" if isinstance(values[0], int) else "string", "const": values[0]}
    if frozenset(values) not in _ENUM_NAMES:
        raise LookupError(f"Give the enum {values} a name in openapi/names.py.")
    return ref(_ENUM_NAMES[frozenset(values)])
