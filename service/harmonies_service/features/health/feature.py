from harmonies_service.feature import Feature
from harmonies_service.features.health import routes

FEATURE = Feature(
    "health",
    controllers=[routes.HealthController],
    tags={"signals": "Probes and metrics, for operators."},
    examples=routes.EXAMPLES,
)
