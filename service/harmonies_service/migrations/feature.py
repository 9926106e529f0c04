from harmonies_service.feature import Feature
from harmonies_service.migrations import release_1_0, schema

FEATURE = Feature(
    "migrations",
    jobs={release_1_0.Reschedule: release_1_0.reschedule},
    keys=dict.fromkeys(
        [schema.SCHEMA, schema.LOCK, release_1_0.DUE, release_1_0.BEGUN, release_1_0.SWEPT]
    ),
)
