"""Whom the server trusts when it calls others."""

import ssl
from functools import cache


@cache
def system_trust() -> ssl.SSLContext:
    """The system's authorities, trusted as `storage/connection.py` trusts those of Redis."""
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
