"""The Harmonies server: HTTP API, use cases, store and command line."""
