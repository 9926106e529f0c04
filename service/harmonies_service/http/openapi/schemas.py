"""Schemas from msgspec, reworked for client generators: named enums and unions, and real limits.

Litestar's own schemas lose the discriminator, `additionalProperties: false`, a dict's keys, and
constraints inside `X | None`.
"""

from collections.abc import Sequence
from typing import Any, get_type_hints

import msgspec

from harmonies_service.feature import Feature
from harmonies_service.settings import Settings
from harmonies_service.wire.names import Named, Renamed

Json = dict[str, Any]

_NULL = {"type": "null"}
_LIMIT_KEYWORDS = {"string": "maxLength", "array": "maxItems"}


def component(kind: str, name: str) -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


class Schemas:
    """Collects in `components` all that the schemas which it has given refer to."""

    def __init__(self, settings: Settings, features: Sequence[Feature]) -> None:
        self._settings = settings
        names = [name for feature in features for name in feature.names]
        self._names = {frozenset(n.members): n for n in names if isinstance(n, Named)}
        self._renamed = {n.struct.__name__: n for n in names if isinstance(n, Renamed)}
        self.examples = {get_type_hints(e)["return"]: e for f in features for e in f.examples}
        self.components: Json = {}

    def of(self, kind: Any) -> Json:
        (schema,), structs = msgspec.json.schema_components([kind], ref_template="{name}")
        for name, struct in structs.items():
            del struct["title"]
            if renamed := self._renamed.get(name):
                name = renamed.name
                for field, description in renamed.fields.items():
                    struct["properties"][field]["description"] = description
            reworked = self._rework(struct)
            if self.components.setdefault(name, reworked) != reworked:
                raise ValueError(f"Two different structs are named {name}.")
        return self._rework(schema)

    def resolved(self, schema: Json) -> Json:
        found: Json = self.components[schema["$ref"].rpartition("/")[2]]
        return found

    def _rework(self, schema: Json) -> Json:
        schema = dict(schema)
        if shown_as := schema.pop("x-shown-as", None):
            return schema | {"anyOf": [component("schemas", shown_as), _NULL]}
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(schema.get(key), dict):
                schema[key] = self._rework(schema[key])
        if "properties" in schema:
            schema["properties"] = {k: self._rework(v) for k, v in schema["properties"].items()}
        if schema.get("required") == []:
            del schema["required"]
        if "$ref" in schema:
            schema |= self._ref(schema["$ref"])
        if "x-limit" in schema:
            schema[_LIMIT_KEYWORDS[schema["type"]]] = getattr(self._settings, schema.pop("x-limit"))
        if schema.get("maximum", 0) >= 2**31:
            schema["format"] = "int64"
        if "enum" in schema:
            return self._enum(schema.pop("enum")) | schema
        if "discriminator" in schema:
            del schema["anyOf"]
            return self._union(schema.pop("discriminator")) | schema
        if "anyOf" in schema:
            return self._nullable(schema.pop("anyOf")) | schema
        return schema

    def _enum(self, values: list[Any]) -> Json:
        kind = {"type": "integer" if isinstance(values[0], int) else "string"}
        if len(values) == 1:
            return kind | {"const": values[0]}
        named = self._names.get(frozenset(values))
        return self._named(values, kind | {"enum": named.members if named else values})

    def _union(self, discriminator: Json) -> Json:
        structs = discriminator["mapping"]
        mapping = {tag: self._ref(name)["$ref"] for tag, name in structs.items()}
        members = [{"$ref": target} for target in mapping.values()]
        union = {"oneOf": members, "discriminator": discriminator | {"mapping": mapping}}
        return self._named(list(structs.values()), union)

    def _named(self, members: list[Any], schema: Json) -> Json:
        if not (named := self._names.get(frozenset(members))):
            return schema
        description = named.description + " Later releases may add values." * named.grows
        marks = {"x-grows": True} if named.grows else {}
        self.components[named.name] = {"description": description} | schema | marks
        return component("schemas", named.name)

    def _nullable(self, choices: list[Json]) -> Json:
        values = [self._rework(choice) for choice in choices if choice != _NULL]
        if len(values) == 1 and "type" in values[0]:
            return values[0] | {"type": [values[0]["type"], "null"]}
        return {"anyOf": values + [_NULL] * (_NULL in choices)}

    def _ref(self, struct: str) -> Json:
        renamed = self._renamed.get(struct)
        return component("schemas", renamed.name if renamed else struct)
