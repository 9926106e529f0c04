"""Every operation, grouped as the OpenAPI document shows them."""

from harmonies_service.api.operation import Operation
from harmonies_service.api.routes import following, hints, play, reference, signals, tables

GROUPS: dict[str, list[Operation]] = {
    module.__name__.rpartition(".")[2]: [
        value for value in vars(module).values() if isinstance(value, Operation)
    ]
    for module in (tables, play, following, hints, reference, signals)
}
OPERATIONS = [operation for group in GROUPS.values() for operation in group]
