"""Getting a token: with a code, or with the ID token of an OpenID provider."""
