#!/usr/bin/env python3
"""The processor time of /v1/strategy in a new server: formulas, claims, and games with no formula.

It also counts the random games of two or three fixed steps that get a formula.

Linux only. Exits with 1 if a request is not answered or a target is missed.
"""

import argparse
import itertools
import json
import random
import sys
from typing import Any

from service_harness import print_header, print_row, release_binary, serving

MAX_MS = 1_000
RANDOM_GAMES = 60
MIN_FORMULAS = 36


def custom(heap: int | list[int], **fields: Any) -> dict[str, Any]:
    return {"game": "custom", "heaps": [heap], **fields}


def stacks(count: int, k: int) -> dict[str, Any]:
    return custom([1] * count, recipe="circular_stacks", constants={"k": k})


def turned(condition: str) -> str:
    loops = "for s in (h, h[::-1]) for i in range(5) for a, b, c, d, e in [s[i:] + s[:i]]"
    return f"any({condition} {loops})"


ONE_THREE_FOUR = custom(10, rules="n - 1; n - 3; n - 4")
NIM = "(m, b, c) for m in range(a); (a, m, c) for m in range(b); (a, b, m) for m in range(c)"
DELETE_NIM = "(a, x - 1 - a) for a in range(x); (a, y - 1 - a) for a in range(y)"
WYTHOFF = {"game": "wythoff", "heaps": [9, 12]}

# Each is asked for without its claim, and then with it.
THEOREMS = [
    ("Take 1 or 2", custom(10, rules="n - 1; n - 2"), "grundy == n % 3"),
    (
        "Lasker's Nim",
        custom(10, recipe="laskers_nim"),
        "grundy == 0 if n == 0 else n + (-1, 0, 0, 1)[n % 4]",
    ),
    ("Mock Turtles", custom(10, recipe="mock_turtles"), "grundy == 2 * n + 1 - n.bit_count() % 2"),
    ("At least half", custom(10, recipe="at_least_half"), "grundy == n.bit_length()"),
    (
        "Delete Nim",
        custom([3, 4], state="x, y", rules=DELETE_NIM),
        "grundy == (((x | y) + 1) & -((x | y) + 1)).bit_length() - 1",
    ),
    (
        "Take 1 or halve",
        custom(10, rules="n - 1; n // 2 if n > 0"),
        "n == 0 or (n & -n).bit_length() % 2 == 0",
    ),
    ("Wythoff's game", WYTHOFF, "min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) // 2"),
]

ROWS: list[tuple[str, dict[str, Any], str | None]] = [
    ("Take 1, 3 or 4", ONE_THREE_FOUR, None),
    ("Take 20 to 50", custom(10, rules="n - k for k in range(20, 51)"), None),
    ("At most half", custom(10, recipe="at_most_half"), None),
    ("Corner the king", custom([7, 4], recipe="corner_the_king"), None),
    ("Nim as three linked counts", custom([1, 2, 3], state="a, b, c", rules=NIM), None),
    ("Two rows of Chomp", custom([3, 2], recipe="chomp"), None),
    ("Circular stacks, 2 of 4", stacks(4, 2), None),
    ("Poker Nim", {"game": "poker_nim", "heaps": [3, 4]}, None),
    ("Northcott's game", {"game": "northcott", "board": ["B...R..."]}, None),
    ("Circular Nim", {"game": "circular_nim", "circles": [12]}, None),
    ("Circular Nim, taking up to 32", {"game": "circular_nim", "max_take": 32}, None),
    ("Fibonacci Nim", {"game": "fibonacci_nim", "heap": 20}, None),
    *((name, position, None) for name, position, _ in THEOREMS),
    *((f"The theorem for {name}", position, claim) for name, position, claim in THEOREMS),
    ("Wythoff's game by 1.618", WYTHOFF, "min(a, b) == abs(a - b) * 1618 // 1000"),
    ("At most half, misère", custom(10, recipe="at_most_half", play="misere"), None),
    ("A claim that fails at 10^15", ONE_THREE_FOUR, "n % 7 in (0, 2) or n == 10**15"),
    ("A claim that is undecided", ONE_THREE_FOUR, "n % 7 in (0, 2) and isqrt(n) >= 0"),
    ("The theorem for 3 of 5 stacks", stacks(5, 3), turned("a == 0 and b == e == c + d")),
    (
        "The theorem for 2 of 5 stacks",
        stacks(5, 2),
        turned("b == e and a + b == c + d and a >= b and a >= c and a >= d"),
    ),
    (
        "The theorem for 3 of 6 stacks",
        stacks(6, 3),
        "h[0] + h[1] == h[3] + h[4] and h[1] + h[2] == h[4] + h[5]",
    ),
]


def random_games() -> list[str]:
    """Distinct rules of two or three steps on two counts, each step at most 3 along either."""
    steps = [step for step in itertools.product(range(4), repeat=2) if any(step)]
    draw = random.Random(1)
    games: dict[str, None] = {}
    while len(games) < RANDOM_GAMES:
        chosen = sorted(draw.sample(steps, draw.choice((2, 3))))
        games["; ".join(f"(a - {i}, b - {j})" for i, j in chosen)] = None
    return list(games)


def count_formulas(binary: str) -> int:
    proved = formulas = 0
    with serving(binary, "--deadline-ms", "60000") as server:
        for rules in random_games():
            position = custom([0, 0], state="a, b", rules=rules)
            status, body = server.ask("/v1/strategy", json.dumps(position))
            proved += status == 200
            formulas += status == 200 and json.loads(body)["lost"]["formula"] is not None
    print(f"\nOf {RANDOM_GAMES} random games, {proved} are proved and {formulas} get a formula.")
    return formulas


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the path of nim-solver; without it, a release is built")
    binary = parser.parse_args().binary or release_binary()
    is_met = True
    print_header("Game", "Result", "Cold, ms")
    for name, position, claim in ROWS:
        with serving(binary, "--deadline-ms", "60000") as server:
            start = server.cpu_ns()
            request = json.dumps({"position": position, "claim": claim})
            status, body = server.ask("/v1/strategy", request)
            milliseconds = (server.cpu_ns() - start) / 1e6
        reply = json.loads(body)
        if status != 200:
            result = reply["code"]
        elif claim:
            result = f"`holds` is `{json.dumps(reply['claim']['holds'])}`"
        elif reply["value"] and reply["value"]["formula"]:
            result = f"Value `{reply['value']['formula']}`"
        else:
            result = f"`{reply['lost']['formula']}`" if reply["lost"]["formula"] else "No formula"
        print_row(name, result, f"{milliseconds:.0f}")
        is_met &= status == 200 and milliseconds < MAX_MS
    is_met &= count_formulas(binary) >= MIN_FORMULAS
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
