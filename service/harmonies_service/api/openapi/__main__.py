"""Prints the document of a server with the default settings."""

import json

from harmonies_service.api.openapi import document
from harmonies_service.settings import Settings

print(json.dumps(document(Settings()), indent=2))
