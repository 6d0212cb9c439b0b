#!/usr/bin/env python3
"""Measure /v1/positions and /v1/review beside /v1/batch, and print a table against their targets."""

import argparse
import json
import sys
import time
from itertools import product
from typing import Any

from service_harness import Server, print_header, print_row, release_binary, serving

ROUNDS = 5


def timed(server: Server, path: str, request: object) -> tuple[float, Any]:
    """The least time of several tries, and the reply. The server caches no reply."""
    body, seconds = json.dumps(request), []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        status, reply = server.ask(path, body)
        seconds.append(time.perf_counter() - started)
        assert status == 200, reply[:300]
    return min(seconds), json.loads(reply)


def span(low: int, high: int) -> dict[str, int]:
    return {"min": low, "max": high}


def table(server: Server) -> tuple[str, str, bool]:
    positions = [{"game": "nim", "heaps": heaps} for heaps in product(range(1, 17), repeat=4)]
    batch_seconds, solved = timed(server, "/v1/batch", positions)
    request = {"position": {"game": "nim", "heaps": [span(1, 16)] * 4}, "where": {"outcome": "P"}}
    seconds, found = timed(server, "/v1/positions", request)
    assert found["count"] == sum(analysis["outcome"] == "P" for analysis in solved)
    ratio = batch_seconds / seconds
    return f"{ratio:.1f} ({len(positions) / seconds:,.0f} a second)", "at least 5", ratio >= 5


def puzzle(server: Server) -> tuple[str, str, bool]:
    position = {"game": "nim", "heaps": [span(1, 100)] * 3}
    request = {"position": position, "where": {"outcome": "P"}, "seed": "2026-12-25"}
    seconds, found = timed(server, "/v1/positions?limit=1", request)
    assert found["positions"][0]["outcome"] == "P"
    return f"{1000 * seconds:.1f} ms", "under 10 ms", seconds < 0.01


def review(server: Server) -> tuple[str, str, bool]:
    start = {"game": "nim", "heaps": [4000, 5000, 6000]}
    moves = [{"heap": number % 3, "take": 1} for number in range(10_000)]
    seconds, reply = timed(server, "/v1/review", {"position": start, "moves": moves})
    batch_seconds, _ = timed(server, "/v1/batch", [entry["position"] for entry in reply["moves"]])
    return f"{seconds / batch_seconds:.2f}", "at most 1", seconds <= batch_seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="default: a fresh release build")
    measures = [
        ("Positions tested by `/v1/positions`, against those solved by `/v1/batch`", table),
        ("Drawing a puzzle that is 1% of its range", puzzle),
        ("The time of a review of 10,000 moves, against a batch of their positions", review),
    ]
    all_met = True
    binary = parser.parse_args().binary or release_binary()
    with serving(binary, "--reply-cache-bytes", "0") as server:
        print_header("Measure", "Result", "Target")
        for name, measure in measures:
            result, target, met = measure(server)
            print_row(name, result, target if met else f"**{target}: missed**")
            all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
