#!/usr/bin/env python3
"""Custom rules from cold: beside memoised Python, at the sizes they must reach, and running away.

Needs GNU time. Exits with 1 if an answer differs or a target is missed.
"""

import argparse
import functools
import itertools
import json
import math
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from service_harness import print_header, print_row, release_binary

MIN_SPEEDUP = 8
MIN_MEAN_SPEEDUP = 20
# Twice `position_bytes`: the allocator holds on to a table for a while after it has been outgrown.
MAX_MIB = 96

# Without these, the command line would try again with larger limits.
SERVICE_LIMITS = [
    *["--request-work", "5000000000", "--table-work", "3000000000"],
    *["--position-bytes", str(48 << 20), "--listed-bytes", str(32 << 20)],
]


FUNCTIONS = {"isqrt": math.isqrt, "combinations": itertools.combinations}


@dataclass
class Race:
    rules: str
    heap: int | tuple[int, ...]
    state: str = "n"
    constants: dict[str, Any] = field(default_factory=dict)
    leaves_lists: bool = False


def neighbours(width: int, height: int) -> list[list[int]]:
    cells = list(itertools.product(range(width), range(height)))
    return [[at for at, other in enumerate(cells) if math.dist(cell, other) == 1] for cell in cells]


def races(is_large: bool) -> dict[str, Race]:
    """The small size takes Python about a second, and the large one several."""
    squares, wythoff, chomp, greedy, board, numbers, turtles, box, cards = (
        (100_000, 200, (8, 10), 22, (4, 7), 18, 400, 18, 24)
        if is_large
        else (40_000, 130, (7, 9), 17, (4, 6), 15, 230, 14, 20)
    )
    return {
        f"One count: subtract a square, {squares:,}": Race(
            "n - k*k for k in range(1, isqrt(n) + 1)", squares
        ),
        f"Two counts: Wythoff, {wythoff} and {wythoff}": Race(
            "(a - k, b) for k in range(1, a + 1); (a, b - k) for k in range(1, b + 1);"
            "(a - k, b - k) for k in range(1, min(a, b) + 1)",
            (wythoff, wythoff),
            "a, b",
        ),
        f"Tuples and slices: Chomp, {chomp[0]} by {chomp[1]}": Race(
            "h[:r] + tuple(min(x, c) for x in h[r:])"
            " for r in range(len(h)) for c in range(h[r]) if r + c > 0",
            (chomp[1],) * chomp[0],
            "h",
        ),
        f"Tuples and slices: Greedy Nim, four heaps of {greedy}": Race(
            "h[:i] + (m,) + h[i+1:] for i in range(len(h)) if h[i] == max(h) for m in range(h[i])",
            (greedy,) * 4,
            "h",
        ),
        f"A bit mask with `all`: no two neighbours, {board[0]} by {board[1]}": Race(
            "m | 1 << i for i in range(len(near))"
            " if not m >> i & 1 and all(not m >> j & 1 for j in near[i])",
            0,
            "m",
            {"near": neighbours(*board)},
        ),
        f"A bit mask with `sum`: add unused numbers to {numbers}, up to 100": Race(
            f"m | 1 << k for k in range({numbers})"
            f" if not m >> k & 1 and sum(j + 1 for j in range({numbers}) if m >> j & 1) < 100",
            0,
            "m",
        ),
        f"Several heaps: Mock Turtles, {turtles}": Race(
            "[]; [a] for a in range(n); [a, b] for a in range(n) for b in range(a + 1, n)",
            turtles,
            leaves_lists=True,
        ),
        f"Several heaps: a box cut into eight, {box} a side": Race(
            "[(i, j, k), (i, j, c-k), (i, b-j, k), (i, b-j, c-k),"
            " (a-i, j, k), (a-i, j, c-k), (a-i, b-j, k), (a-i, b-j, c-k)]"
            " for i in range(1, a) for j in range(1, b) for k in range(1, c)",
            (box,) * 3,
            "a, b, c",
            leaves_lists=True,
        ),
        f"Pairs from a mask: equal cards, {cards}": Race(
            "m - (1 << i) - (1 << j) for i, j in combinations(range(len(A)), 2)"
            " if m >> i & 1 and m >> j & 1 and A[i] == A[j]",
            2**cards - 1,
            "m",
            {"A": [card % (cards // 4) for card in range(cards)]},
        ),
    }


def python_value(race: Race) -> int:
    """The Grundy value by memoised recursion, with the rules' own text as list comprehensions."""
    results = " + ".join(f"[{rule}]" for rule in race.rules.split(";"))
    source = f"lambda {race.state}: {results}"
    function = eval(source, FUNCTIONS | race.constants)
    options = (lambda heap: function(*heap)) if "," in race.state else function

    @functools.cache
    def value(heap: Any) -> int:
        if race.leaves_lists:
            seen = set()
            for heaps in options(heap):
                total = 0
                for left in heaps:
                    total ^= value(left)
                seen.add(total)
        else:
            seen = set(map(value, options(heap)))
        least = 0
        while least in seen:
            least += 1
        return least

    # A long game is valued from the bottom up, or the recursion would be as deep as it is long.
    if race.state == "n" and isinstance(race.heap, int):
        for smaller in range(race.heap):
            value(smaller)
    return value(race.heap)


def recipe(name: str, heap: int | list[int]) -> dict[str, Any]:
    return {"game": "custom", "recipe": name, "heaps": [heap]}


def rules(text: str, heap: int | list[int]) -> dict[str, Any]:
    return {"game": "custom", "rules": text, "heaps": [heap]}


def adding(result: str, start: int | list[int]) -> dict[str, Any]:
    """Each player adds an unused number. The heap is a bit for each used one, or a tuple of them."""
    allowed = (
        "k not in m and sum(m) < 170"
        if isinstance(start, list)
        else "not m >> k & 1 and sum(j for j in range(21) if m >> j & 1) < 170"
    )
    return rules(f"{result} for k in range(1, 21) if {allowed}", start) | {"state": "m"}


def graph(nodes: int, edges: int) -> dict[str, Any]:
    """A path through every node, and random edges that skip ahead along it."""
    draw = random.Random(1)
    skips = [sorted(draw.sample(range(nodes), 2)) for _ in range(edges - nodes + 1)]
    return {"game": "graph", "edges": [[n, n + 1] for n in range(nodes - 1)] + skips, "tokens": [0]}


ANSWERED: dict[str, Callable[[], dict[str, Any]]] = {
    "Subtract a square, 300,000": lambda: recipe("subtract_a_square", 300_000),
    "At most half, 20,000": lambda: recipe("at_most_half", 20_000),
    "Wythoff's rules, 300 and 300": lambda: recipe("wythoff", [300, 300]),
    "Chomp, 10 by 11": lambda: recipe("chomp", [11] * 10),
    "Unused numbers to 20, up to a total of 170": lambda: adding("m | 1 << k", 0),
    "The same with a tuple of the numbers, by outcomes": lambda: adding(
        "tuple(sorted(m + (k,)))", []
    ),
    "100 heaps near 100,000, cut into equal heaps": lambda: (
        rules("[n // d] * d for d in divisors(n) if d > 1", 0)
        | {"heaps": list(range(99_950, 100_050))}
    ),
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
    command = ["time", "--format=%U %S %M", binary, "solve", "--no-positions", *SERVICE_LIMITS]
    text = json.dumps(position)
    run = subprocess.run(command, check=False, input=text, capture_output=True, text=True)
    user, system, kib = map(float, run.stderr.split()[-3:])
    return Run(json.loads(run.stdout), user + system, kib / 1024)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_race(binary: str, name: str, race: Race, rounds: int) -> float:
    """How many times as fast as Python the whole program is, from its start to its reply."""
    position = {"game": "custom", "state": race.state, "constants": race.constants}
    text = json.dumps(position | {"rules": race.rules, "heaps": [race.heap]})
    ours, theirs = [], []
    for _ in range(rounds):
        start = time.process_time()
        value = python_value(race)
        theirs.append(time.process_time() - start)
        start = children_seconds()
        run = subprocess.run([binary, "solve", text], check=True, capture_output=True)
        ours.append(children_seconds() - start)
        assert json.loads(run.stdout)["grundy"] == value, f"{name}: Python has {value}"
    speedup = min(theirs) / min(ours)
    print_row(name, f"{min(ours):.3f}", f"{min(theirs):.2f}", f"{speedup:.0f}")
    return speedup


def run_races(binary: str, rounds: int, is_large: bool) -> bool:
    sys.setrecursionlimit(10_000)
    print_header("Rules", "Seconds", "Python", "Times as fast")
    speedups = [run_race(binary, name, race, rounds) for name, race in races(is_large).items()]
    least, mean = min(speedups), statistics.geometric_mean(speedups)
    print(f"\nThe least is {least:.1f}, and the target {MIN_SPEEDUP}.")
    print(f"The geometric mean is {mean:.1f}, and the target {MIN_MEAN_SPEEDUP}.\n")
    return least >= MIN_SPEEDUP and mean >= MIN_MEAN_SPEEDUP


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the path of nim-solver; without it, a release is built")
    parser.add_argument("--rounds", type=int, default=3, help="a race takes the best of these")
    arguments = parser.parse_args()
    binary = arguments.binary or release_binary()
    is_met = run_races(binary, arguments.rounds, is_large=False)
    is_met &= run_races(binary, arguments.rounds, is_large=True)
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
