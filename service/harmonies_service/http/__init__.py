"""What all routes share: the request, problems, limits and the OpenAPI document."""
