#!/usr/bin/env python3
"""The processor time of large graphs, Hackenbush pictures and tables, each in a new server.

Linux only. Exits with 1 if one is refused within the default limits, or a tree's time is not linear.
"""

import argparse
import json
import random
import sys
from collections.abc import Callable, Iterator
from typing import Any

from service_harness import print_header, print_row, release_binary, serving

SOLVE = "/v1/solve?positions=false"
TABLE = "/v1/positions?limit=10000"

# Ten times the edges may take this many times as long, since they no longer fit in a cache.
MAX_GROWTH = 20

THREE_HEAPS = (
    "(a - k*i, b - k*j, c - k*m) for i, j, m in product((0, 1), repeat=3) if i + j + m > 0 "
    "for k in range(1, min(a if i else 999, b if j else 999, c if m else 999) + 1)"
)


def picture(edges: list[list[int]]) -> dict[str, Any]:
    return {"game": "hackenbush", "edges": edges, "ground": 0}


def tree(edges: int, below: Callable[[int], int]) -> list[list[int]]:
    return [[below(node), node] for node in range(1, edges + 1)]


def requests() -> Iterator[tuple[str, str, Any]]:
    draws = random.Random(1)
    edges = [
        [node, draws.randrange(100_000 if way == 0 else node)]
        for node in range(1, 100_001)
        for way in range(4)
    ]
    graph = {"game": "graph", "edges": edges}
    name = "A graph with cycles, of 100,000 nodes and 400,000 edges"
    yield name, SOLVE, graph | {"tokens": [100_000]}
    yield "The same with 10,000 tokens", SOLVE, graph | {"tokens": list(range(0, 100_000, 10))}
    yield (
        "The same with one token, in misère play",
        SOLVE,
        graph | {"tokens": [9], "play": "misere"},
    )
    for size in (20_000, 200_000):
        yield f"Hackenbush, a path of {size:,} edges", SOLVE, picture(tree(size, lambda n: n - 1))
        yield f"Hackenbush, a bush of {size:,} edges", SOLVE, picture(tree(size, draws.randrange))
    chords = [[draws.randrange(1_000), draws.randrange(1_000)] for _ in range(1_001)]
    name = "Hackenbush, 2,001 edges with cycles"
    yield name, SOLVE, picture(tree(1_000, lambda n: n - 1) + chords)

    def up_to(last: int, counts: int) -> list[Any]:
        return [[{"min": 0, "max": last}] * counts]

    wythoff = {"game": "custom", "recipe": "wythoff", "heaps": up_to(60, 2)}
    yield "The table of the recipe `wythoff`, to 60 by 60", TABLE, {"position": wythoff}
    three = {"game": "custom", "state": "a, b, c", "rules": THREE_HEAPS, "heaps": up_to(100, 3)}
    lost = {"position": three, "where": {"outcome": "P"}}
    name = "The lost positions of three-heap Wythoff to 100, ascending"
    yield name, TABLE, lost | {"ascending": True}
    yield "The same in every order", TABLE, lost
    nim = {"game": "nim", "heaps": up_to(10**9, 3)[0]}
    name = "100 lost positions of three Nim heaps up to 10^9"
    yield name, "/v1/positions", {"position": nim, "where": {"outcome": "P"}, "seed": "1"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="default: a fresh release build")
    binary = parser.parse_args().binary or release_binary()
    times, is_met = {}, True
    print_header("Request", "Ends with", "ms", "Peak MiB")
    for name, path, body in requests():
        with serving(binary) as server:
            start = server.cpu_ns()
            status, reply = server.ask(path, json.dumps(body, separators=(",", ":")))
            times[name] = (server.cpu_ns() - start) / 1e6
            ending = str(status) if status == 200 else json.loads(reply).get("limit", str(status))
            print_row(name, ending, f"{times[name]:,.0f}", f"{server.memory_mib('VmHWM'):.0f}")
            is_met &= status == 200
    for name in filter(lambda name: "200,000" in name, times):
        is_met &= times[name] <= MAX_GROWTH * times[name.replace("200,000", "20,000")]
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
