"""A seat for a language model: a server for the Model Context Protocol, with the extra `mcp`."""
