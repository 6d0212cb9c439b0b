#!/usr/bin/env python3
"""Custom rules at 10^18: a proof from cold, a solve once it is kept, and rules that blow it up.

Linux only. Exits with 1 if a game is not answered or a target is missed.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from typing import Any

from service_harness import Server, print_header, print_row, release_binary, serving

HUGE = 10**18
MAX_WARM_MS = 2
# Some go on to a search that fills `position_bytes`, and holds its outgrown tables for a while.
MAX_MIB = 128
WARM_SOLVES = 20


@dataclass
class Game:
    name: str
    fields: dict[str, Any]
    counts: int = 1
    # Two heaps need the values. One needs only the outcomes.
    heaps: int = 1

    def position(self, variation: int) -> str:
        """Each variation is another position, so that the reply cache does not have it."""

        def heap(index: int) -> int | list[int]:
            top = HUGE - 1_000_003 * variation - 7 * index
            counts = [top - at * (HUGE // 17) for at in range(self.counts)]
            return counts if self.counts > 1 else top

        heaps = [heap(index) for index in range(self.heaps)]
        return json.dumps({"game": "custom", "heaps": heaps, **self.fields})


def typed(rules: str, state: str = "n") -> dict[str, Any]:
    return {"rules": rules, "state": state}


def recipe(name: str, play: str = "normal") -> dict[str, Any]:
    return {"recipe": name, "play": play}


STEPS = "(x - k, y) for k in [2, 3, 5, 7]; (x, y - k) for k in [2, 3, 5, 7]"

PROVED = [
    Game("Take 1, 3 or 4", typed("n - 1; n - 3; n - 4"), heaps=2),
    Game("Take 20 to 50", typed("n - k for k in range(20, 51)"), heaps=2),
    Game("Take 1, 2 or half", recipe("one_two_or_half"), heaps=2),
    Game("Take a power of two", recipe("take_a_power_of_two"), heaps=2),
    Game("Lasker's Nim, misère", recipe("laskers_nim", "misere"), heaps=2),
    Game("Mock Turtles", recipe("mock_turtles"), heaps=2),
    Game("Split in three", recipe("split_in_three"), heaps=2),
    Game("Kayles", typed("[a, n - k - a] for k in (1, 2) for a in range(n)"), heaps=2),
    Game("Dawson's Kayles", typed("[a, n - 2 - a] for a in range(n - 1)"), heaps=2),
    Game("Corner the king", recipe("corner_the_king"), 2, heaps=2),
    Game("Corner the knight", recipe("corner_the_knight"), 2, heaps=2),
    Game("A token that moves 2, 3, 5 or 7", typed(STEPS, "x, y"), 2, heaps=2),
    Game("At most half", recipe("at_most_half")),
    Game("Wythoff's game", recipe("wythoff"), 2),
    Game("Fibonacci Nim", typed("(n - k, 2 * k) for k in range(1, min(n, m) + 1)", "n, m"), 2),
    Game("Greedy Nim, 6 piles", recipe("greedy_nim"), 6),
    Game("Moore's Nim, 6 piles", recipe("moores_nim"), 6),
    Game("Circular stacks, 2 of 5", recipe("circular_stacks"), 5),
    Game("Welter's game, 4 coins", recipe("welter"), 4),
    Game("Silver Dollar, 4 coins", recipe("silver_dollar"), 4),
]

REFUSED = [
    Game("Three large moduli", typed("n - 1; n - 2 if n % 9973 + n % 9967 + n % 9949 == 5")),
    Game("A far digit", typed("m for m in range(n) if m & 2**40 == (n * 3) >> 16 & 2**40")),
    Game("Sorting 16 counts", typed("tuple(sorted(x - 1 for x in h))", "h"), 16),
    Game("9^20 cases", typed("n - 1; n - 1 - sum(t) for t in product(range(9), repeat=20)")),
    Game("Halves and thirds", typed("n - 1; n // 2 if n; n // 3 if n"), heaps=2),
    Game("Chomp, 3 rows", recipe("chomp"), 3),
    Game("Welter's game, 6 coins", recipe("welter"), 6),
]


def solve(server: Server, game: Game, variation: int) -> tuple[int, float]:
    """The status, and the milliseconds of processor time. A page has 100 moves."""
    start = server.cpu_ns()
    status, _ = server.ask("/v1/solve", game.position(variation))
    return status, (server.cpu_ns() - start) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the path of nim-solver; without it, a release is built")
    binary = parser.parse_args().binary or release_binary()
    is_met = True
    print_header("Game", "Status", "Cold, ms", "Then, ms", "MiB")
    for game in PROVED + REFUSED:
        with serving(binary, "--deadline-ms", "60000") as server:
            status, cold = solve(server, game, 0)
            is_proved, then = game in PROVED, ""
            if is_proved:
                times = sorted(solve(server, game, 1 + at)[1] for at in range(WARM_SOLVES))
                then = f"{times[WARM_SOLVES // 2]:.1f}"
                is_met &= times[WARM_SOLVES // 2] < MAX_WARM_MS
            mib = server.memory_mib("VmHWM")
        print_row(game.name, str(status), f"{cold:.0f}", then, f"{mib:.0f}")
        is_met &= status == (200 if is_proved else 422) and mib <= MAX_MIB
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
