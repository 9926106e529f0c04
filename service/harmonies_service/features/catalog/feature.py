from harmonies_service.feature import Feature
from harmonies_service.features.catalog import routes, schemas

FEATURE = Feature(
    "catalog",
    controllers=[routes.CatalogController],
    tags={"reference": "The game's material, and scoring without a stored game."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)
