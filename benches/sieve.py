#!/usr/bin/env python3
"""Counting lost positions on the command line, beside a plain Python sieve written for each game.

Both are timed in processor time, and the command's includes its start. Exits with 1 if the counts
differ, or if the command is not at least 5 times as fast. With --reach it also times the largest
boxes, for which Python takes minutes.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from service_harness import print_header, print_row, release_binary

MIN_RATIO = 5


def three_heap_wythoff(side: int) -> int:
    """Each lost position closes its seven lines."""
    columns, pillars, xy, xz, yz, xyz = (set[tuple[int, int]]() for _ in range(6))
    lost = 0
    for x in range(side):
        for y in range(side):
            for z in range(side):
                if not (
                    (y, z) in columns
                    or (x, z) in pillars
                    or (x - y, z) in xy
                    or (x - z, y) in xz
                    or (x, y - z) in yz
                    or (x - y, x - z) in xyz
                ):
                    columns.add((y, z))
                    pillars.add((x, z))
                    xy.add((x - y, z))
                    xz.add((x - z, y))
                    yz.add((x, y - z))
                    xyz.add((x - y, x - z))
                    lost += 1
                    break
    return lost


def nim_with_a_pass(side: int) -> int:
    """Counts the lost positions in which the pass is still there."""
    columns, pillars, lost = set[tuple[int, int]](), set[tuple[int, int]](), 0
    for x in range(side):
        for y in range(side):
            for z in range(side):
                wins_by_passing = x ^ y == z and x + y > 0
                if not ((y, z) in columns or (x, z) in pillars or wins_by_passing):
                    columns.add((y, z))
                    pillars.add((x, z))
                    lost += 1
                    break
    return lost


def wythoff_with_doubles(side: int) -> int:
    columns, diagonals, steep, shallow = (set[int]() for _ in range(4))
    for x in range(side):
        for y in range(side):
            if not (
                y in columns or x - y in diagonals or 2 * x - y in steep or x - 2 * y in shallow
            ):
                columns.add(y)
                diagonals.add(x - y)
                steep.add(2 * x - y)
                shallow.add(x - 2 * y)
                break
    return len(columns)


def wythoff_that_ends_early(side: int) -> int:
    columns, diagonals, lost = set[int](), set[int](), 0
    for x in range(side):
        for y in range(side):
            if x + y <= 2 or not (y in columns or x - y in diagonals):
                columns.add(y)
                diagonals.add(x - y)
                lost += 1
                if x + y >= 2:
                    break
    return lost


def rising_limit(side: int) -> int:
    """Each lost position marks those that move to it. With `i >= side` only `n == 0` is lost."""
    later, lost = [0], 0
    for i in range(side - 1, 0, -1):
        won = bytearray(side)
        for n in later:
            for before in range(n + 1, min(n + i + 1, side)):
                won[before] = 1
        later = [n for n in range(side) if not won[n]]
        lost += len(later)
    return lost


def runs(rows: int, columns: int) -> list[int]:
    lines = [[r * columns + c for c in range(columns)] for r in range(rows)]
    lines += [[r * columns + c for r in range(rows)] for c in range(columns)]
    spans = [line[i:j] for line in lines for j in range(len(line) + 1) for i in range(j)]
    return sorted({sum(1 << cell for cell in span) for span in spans})


def board(rows: int, columns: int) -> int:
    masks, won, lost = runs(rows, columns), bytearray(1 << rows * columns), 0
    for n in range(len(won)):
        if not won[n]:
            lost += 1
            for mask in masks:
                if not n & mask:
                    won[n | mask] = 1
    return lost


@dataclass
class Row:
    name: str
    position: dict[str, Any]
    in_python: Callable[[], int]


def typed(state: str, rules: str, heap: object) -> dict[str, Any]:
    return {"game": "custom", "state": state, "rules": rules, "heaps": [heap]}


def below(side: int, start: int = 0) -> dict[str, int]:
    return {"min": start, "max": side - 1}


THREE = (
    "(a - k*i, b - k*j, c - k*l) for i, j, l in product((0, 1), repeat=3) if i + j + l > 0"
    " for k in range(1, max(a, b, c) + 1)"
)
PASS = (
    "(m, b, c, p) for m in range(a); (a, m, c, p) for m in range(b); (a, b, m, p) for m in range(c);"
    " (a, b, c, 0) if p and a + b + c > 0"
)
DOUBLES = (
    "(a - k*i, b - k*j) for i, j in ((1, 0), (0, 1), (1, 1), (1, 2), (2, 1))"
    " for k in range(1, max(a, b) + 1)"
)
EARLY = (
    "(x - k*i, y - k*j) for i, j in ((1, 0), (0, 1), (1, 1))"
    " for k in range(1, max(x, y) + 1) if x + y > 2"
)
RISING = "(n - k, i + 1) for k in range(1, min(i, n) + 1)"


def three_heaps(side: int) -> Row:
    position = typed("a, b, c", THREE, [below(side)] * 3)
    return Row(f"Three-heap Wythoff, below {side:,}", position, lambda: three_heap_wythoff(side))


def on_a_board(rows: int, columns: int) -> Row:
    position = typed("n", "n - m for m in RUNS if n & m == m", below(1 << rows * columns))
    return Row(
        f"A run from a row or column of {rows} by {columns}",
        position | {"constants": {"RUNS": runs(rows, columns)}},
        lambda: board(rows, columns),
    )


ROWS = [
    three_heaps(151),
    three_heaps(256),
    Row(
        "Three-heap Nim with a pass, below 256",
        typed("a, b, c, p", PASS, [below(256)] * 3 + [1]),
        lambda: nim_with_a_pass(256),
    ),
    Row(
        "Wythoff's game, also taking k and 2k, below 10,000",
        typed("a, b", DOUBLES, [below(10_000)] * 2),
        lambda: wythoff_with_doubles(10_000),
    ),
    Row(
        "Wythoff's game that ends at x + y <= 2, below 10,000",
        typed("x, y", EARLY, [below(10_000)] * 2),
        lambda: wythoff_that_ends_early(10_000),
    ),
    Row(
        "Take up to i on move i, below 3,000",
        typed("n, i", RISING, [below(3_000), below(3_000, 1)]),
        lambda: rising_limit(3_000),
    ),
    on_a_board(4, 5),
]
REACH = [three_heaps(1_001), on_a_board(5, 5)]


def by_command(binary: str, position: dict[str, Any]) -> tuple[int, float]:
    """The count, and the seconds of processor time."""
    search = json.dumps({"position": position, "where": {"outcome": "P"}})
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    reply = subprocess.check_output([binary, "positions", search, "--limit", "0"])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(reply)["count"], sum(after[:2]) - sum(before[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the path of nim-solver; without it, a release is built")
    parser.add_argument("--reach", action="store_true", help="also time the largest boxes")
    arguments = parser.parse_args()
    binary, is_met = arguments.binary or release_binary(), True
    print_header("Game", "Lost", "Solver, ms", "Python, ms", "Ratio")
    for row in ROWS + REACH * arguments.reach:
        lost, ours = by_command(binary, row.position)
        start = time.process_time()
        expected = row.in_python()
        theirs = time.process_time() - start
        cells = [f"{lost:,}", f"{ours * 1e3:,.0f}", f"{theirs * 1e3:,.0f}", f"{theirs / ours:.0f}"]
        print_row(row.name, *cells)
        if lost != expected:
            print(f"Python found {expected:,}.", file=sys.stderr)
        is_met &= lost == expected and theirs >= MIN_RATIO * ours
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
