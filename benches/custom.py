#!/usr/bin/env python3
"""Custom rules from cold: beside plain Python, at the sizes they must reach, and running away.

Needs GNU time. Exits with 1 if an answer differs or a target is missed.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from typing import Any

from service_harness import print_header, print_row, release_binary

MIN_SPEEDUP = 10
MAX_MIB = 80


def mex(seen: set[int]) -> int:
    value = 0
    while value in seen:
        value += 1
    return value


def subtract_a_square(last: int) -> int:
    values: list[int] = []
    for n in range(last + 1):
        values.append(mex({values[n - k * k] for k in range(1, isqrt(n) + 1)}))
    return values[last]


def recipe(name: str, heap: int | list[int]) -> dict[str, Any]:
    return {"game": "custom", "recipe": name, "heaps": [heap]}


def rules(text: str, heap: int) -> dict[str, Any]:
    return {"game": "custom", "rules": text, "heaps": [heap]}


def graph(nodes: int, edges: int) -> dict[str, Any]:
    """A path through every node, and random edges that skip ahead along it."""
    draw = random.Random(1)
    skips = [sorted(draw.sample(range(nodes), 2)) for _ in range(edges - nodes + 1)]
    return {"game": "graph", "edges": [[n, n + 1] for n in range(nodes - 1)] + skips, "tokens": [0]}


ANSWERED: dict[str, Callable[[], dict[str, Any]]] = {
    "Subtract a square, 300,000": lambda: recipe("subtract_a_square", 300_000),
    "At most half, 20,000": lambda: recipe("at_most_half", 20_000),
    "Wythoff's rules, 300 and 300": lambda: recipe("wythoff", [300, 300]),
    "Chomp, 8 by 10": lambda: recipe("chomp", [10] * 8),
    "1,000,000 moves deep, from 10^18": lambda: rules("n - 1 if n > 10**18 - 10**6", 10**18),
    "A graph of 100,000 nodes and 400,000 edges": lambda: graph(100_000, 400_000),
}

RUNAWAYS = [
    "[0] * 10**12",
    "9**9**9",
    "list(p) for p in partitions(10**6)",
    "n + 1",
    "m for m in range(10**18)",
    "k for k in range(10**18) if k < 0",
    "0 for k in range(10**18) if [k][0] < 0",
    "0 for k in range(10**18, 2 * 10**18) if not divisors(k)",
]


@dataclass
class Run:
    reply: dict[str, Any]
    seconds: float
    mib: float


def solve(binary: str, position: dict[str, Any]) -> Run:
    """Processor time, which other load disturbs less than it does the clock."""
    command = ["time", "--format=%U %S %M", binary, "solve", "--no-positions"]
    text = json.dumps(position)
    run = subprocess.run(command, check=False, input=text, capture_output=True, text=True)
    user, system, kib = map(float, run.stderr.split()[-3:])
    return Run(json.loads(run.stdout), user + system, kib / 1024)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def race(binary: str, rounds: int) -> bool:
    ours, theirs = [], []
    for _ in range(rounds):
        start = time.process_time()
        value = subtract_a_square(100_000)
        theirs.append(time.process_time() - start)
        start = children_seconds()
        command = [binary, "solve", json.dumps(recipe("subtract_a_square", 100_000))]
        reply = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        ours.append(children_seconds() - start)
        assert reply["grundy"] == value, f"Python has {value}"
    speedup = min(theirs) / min(ours)
    print(f"Subtract a square to 100,000: {min(ours):.3f} s, and Python {min(theirs):.2f} s.")
    print(f"That is {speedup:.0f} times as fast; the target is {MIN_SPEEDUP}.\n")
    return speedup >= MIN_SPEEDUP


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the path of nim-solver; without it, a release is built")
    parser.add_argument("--rounds", type=int, default=5, help="the race takes the best of these")
    arguments = parser.parse_args()
    binary = arguments.binary or release_binary()
    is_met = race(binary, arguments.rounds)
    print_header("Position", "Reply", "Seconds", "MiB")
    cases = [(name, position(), True) for name, position in ANSWERED.items()]
    cases += [(f"`{text}`", rules(text, 1), False) for text in RUNAWAYS]
    for name, position, is_answered in cases:
        run = solve(binary, position)
        error = run.reply.get("error")
        reply = f"`{error.get('limit') or error['code']}`" if error else run.reply["outcome"]
        print_row(name, reply, f"{run.seconds:.2f}", f"{run.mib:.0f}")
        is_met &= (error is None) == is_answered and run.mib <= MAX_MIB
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
