"""What a feature declares. Nothing of it takes effect until `installed.py` lists it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from litestar import Controller
from msgspec import Struct

from harmonies_service.backups.kinds import Backup
from harmonies_service.context import Context, Wiring
from harmonies_service.jobs import outbox
from harmonies_service.jobs.kinds import Handler, Job
from harmonies_service.settings import Settings
from harmonies_service.storage.keys import KeyKind
from harmonies_service.wire.names import Named, Renamed


class Feature(Struct, frozen=True):
    """`name` is stored with the events that wait for the feature, so it stays."""

    name: str
    controllers: Sequence[type[Controller]] = ()
    jobs: Mapping[type[Job], Handler] = {}
    # The backup is None for keys that are rebuilt from others, or that matter only for minutes.
    keys: Mapping[KeyKind, Backup | None] = {}
    # Called at once by whoever announces the event, which often brings a batch to add to.
    hooks: Mapping[type, Callable[[Context, Any], Awaitable[None]]] = {}
    # Called by a worker after the commit that published the event, until they succeed.
    subscriptions: Mapping[type[outbox.Event], outbox.Subscriber] = {}
    # Features with a lower number get an event first, unless they fail.
    order: int = 0
    # Words for `GET /server`, each with whether the operator's settings turn that on.
    offers: Mapping[str, Callable[[Settings], object]] = {}
    # For the OpenAPI document. Clients have a class for each tag, so a released route keeps its.
    tags: Mapping[str, str] = {}
    names: Sequence[Named | Renamed] = ()
    # Each result is shown as the answer of every route with that function's return type.
    examples: Sequence[Callable[[Settings], object]] = ()


def controllers(features: Sequence[Feature]) -> list[type[Controller]]:
    return [each for f in sorted(features, key=lambda f: f.name) for each in f.controllers]


def wire(features: Sequence[Feature]) -> Wiring:
    """Raises ValueError if two features claim one name."""
    jobs = [(k.__struct_config__.tag, (k, run)) for f in features for k, run in f.jobs.items()]
    claims: dict[str, list[object]] = {
        "feature": [feature.name for feature in features],
        "kind of job": [tag for tag, _ in jobs],
        "kind of key": [kind.name for feature in features for kind in feature.keys],
    }
    for what, names in claims.items():
        if taken := [name for name in names if name is None or names.count(name) > 1]:
            raise ValueError(f"Each {what} needs a name of its own, and {taken[0]} is not one.")
    kinds = {kind for feature in features for kind in feature.hooks}
    return Wiring(
        dict(jobs),
        {kind: [f.hooks[kind] for f in features if kind in f.hooks] for kind in kinds},
        {f.name: f.subscriptions for f in sorted(features, key=lambda f: f.order)},
        {word: is_on for feature in features for word, is_on in feature.offers.items()},
    )
