"""The OpenAPI document: Litestar's own, with what it leaves out or gets wrong put right."""
