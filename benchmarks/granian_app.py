"""What Granian loads: the application, and none of the benchmarks' own imports."""

from harmonies_service.app import create_app
from harmonies_service.settings import Settings

app = create_app(Settings.from_environment())
