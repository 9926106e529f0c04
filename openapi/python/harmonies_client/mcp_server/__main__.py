"""`harmonies-mcp`: the tools over standard input and output."""

import argparse
import os
import sys

from .._async.client import AsyncHarmonies

_RETRIES = 4  # A model had better hear soon that the server is away.


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="harmonies-mcp",
        description="Lets a language model play Harmonies. An MCP client starts this command.",
        epilog="HARMONIES_TOKEN can hold a player token, and HARMONIES_API_KEY the server's key.",
    )
    parser.add_argument(
        "url", nargs="?", default="http://127.0.0.1:8000", help="the server (default: %(default)s)"
    )
    url = parser.parse_args().url
    try:
        from .tools import new_server
    except ModuleNotFoundError as error:
        sys.exit(f'{error}. This needs the extra `mcp`, as in: pip install "./openapi/python[mcp]"')
    token, key = os.environ.get("HARMONIES_TOKEN"), os.environ.get("HARMONIES_API_KEY")
    try:
        client = AsyncHarmonies(url, token=token or None, api_key=key, retries=_RETRIES)
    except ValueError as error:
        parser.error(str(error))
    new_server(client).run()


if __name__ == "__main__":
    main()
