"""The Harmonies server. `docs/contributing.md` has a map of it."""
