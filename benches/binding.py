#!/usr/bin/env python3
"""Small solves through the Python package, beside the same over loopback HTTP.

The package must be installed. The HTTP client keeps its connection, and both sides go from dicts
to dicts. Exits with 1 if the target is missed.
"""

import argparse
import http.client
import importlib
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

from service_harness import print_header, print_row, release_binary, serving

TARGET = 5
ROUNDS = 15
SOLVES = 1_000


def microseconds(solve: Callable[[Any], Any], positions: list[Any]) -> float:
    start = time.perf_counter()
    for position in positions:
        solve(position)
    return (time.perf_counter() - start) * 1e6 / len(positions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="default: a fresh release build")
    binary = parser.parse_args().binary or release_binary()
    nim_solver = importlib.import_module("nim_solver")
    draws, is_met = random.Random(1), True
    print_header("`limit`", "Package, µs", "HTTP, µs", "Times")
    with serving(binary) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        for limit in (1, 100):

            def over_http(position: Any, limit: int = limit) -> Any:
                connection.request(
                    "POST", f"/v1/solve?limit={limit}", json.dumps(position).encode()
                )
                return json.load(connection.getresponse())

            def in_process(position: Any, limit: int = limit) -> Any:
                return nim_solver.solve(position, limit=limit)

            pairs = []
            for _ in range(ROUNDS):
                heaps = [[draws.randrange(1, 100) for _ in range(4)] for _ in range(SOLVES)]
                positions = [{"game": "nim", "heaps": each} for each in heaps]
                assert over_http(positions[0]) == in_process(positions[0])
                pairs.append([microseconds(solve, positions) for solve in (in_process, over_http)])
            ratio = statistics.median(slow / quick for quick, slow in pairs)
            quick, slow = map(statistics.median, zip(*pairs, strict=True))
            print_row(str(limit), f"{quick:.0f}", f"{slow:.0f}", f"{ratio:.1f}")
            is_met &= ratio >= TARGET
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
