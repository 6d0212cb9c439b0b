"""The command `nim-solver-mcp`, which is installed even where the SDK that it needs is not."""

import sys
from importlib.util import find_spec


def serve_mcp() -> None:
    if find_spec("mcp") is None:
        sys.exit("nim-solver-mcp needs the MCP SDK. Install nim-solver with its extra, `[mcp]`.")
    from ._mcp import server

    server.run()
