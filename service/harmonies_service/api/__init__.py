"""The HTTP API: routes, wire shapes and errors."""
