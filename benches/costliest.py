#!/usr/bin/env python3
"""The costliest legal requests known, and how cost grows with size, each on a fresh server.

Usage: benches/costliest.py [BINARY]. It fails if a request passes 10 s or 512 MiB, ends
otherwise than expected, or gets a reply past `page_bytes`.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from service_harness import SMALL, long_rules, print_header, print_row, release_binary, serving

HUGE = 10**18
FULL_PAGE = "limit=10000&positions=false"
MOST_SECONDS, MOST_MIB, PAGE_BYTES = 10, 512, 8 << 20

draw = random.Random(1)


@dataclass
class Cost:
    ending: str
    seconds: float
    peak_mib: float
    added_mib: float


def game(name: str, **fields: object) -> dict[str, object]:
    return {"game": name, **fields}


def misere(name: str, **fields: object) -> dict[str, object]:
    return game(name, play="misere", **fields)


def counts(how_many: int, below: int) -> list[int]:
    return [draw.randrange(below) for _ in range(how_many)]


def takes(how_many: int) -> list[int]:
    return draw.sample(range(1, 10_001), how_many)


def fibonacci(place: int) -> int:
    number, following = 0, 1
    for _ in range(place):
        number, following = following, number + following
    return number


def nested(parts: list[dict[str, object]], depth: int) -> dict[str, object]:
    whole = game("sum", parts=parts)
    return whole if depth == 1 else nested([whole, game("nim", heaps=[1])], depth - 1)


def sixty_parts(rules: str, second_count: int) -> dict[str, object]:
    parts = [game("custom", state="h", rules=rules, heaps=[[i, second_count]]) for i in range(60)]
    return game("sum", parts=parts)


def cases() -> list[tuple[str, str, object, str]]:
    """What each is, its route, its body, and its status or the limit that refuses it."""
    nim = game("nim", heaps=counts(500_000, 10**14))
    poker = game("poker_nim", heaps=counts(500_000, 10**13), left_cache=HUGE)
    rows = [{"blue": blue, "red": HUGE - blue} for blue in counts(100_000, HUGE // 2)]
    kayles = [game("kayles", heaps=counts(100, HUGE)) for _ in range(990)]
    codes = [game("octal", code=f"0.{code:o}", heaps=[50_000]) for code in counts(1000, 8**8)]
    sets = [game("subtraction", heaps=[10**6], takes=takes(100)) for _ in range(1000)]
    solve, moves, line = (f"/v1/{route}?{FULL_PAGE}" for route in ("solve", "moves", "line"))
    off_the_board = [{"blue": {"min": 9, "max": 2000}, "red": {"min": 9, "max": 2000}}]
    many = {"min": 0, "max": 2000}
    cyclic = "(h[0], (h[1] + 1) % 4000) + (0,) * 1000"
    wide = "(h[0], h[1] - 1) + (10**15,) * 1000"
    splits = [game("custom", recipe="split_in_three", heaps=[HUGE + i]) for i in range(10_000)]
    return [
        ("Nim, 500,000 heaps, a full page", "/v1/solve?explain=true", nim, "200"),
        ("The same, losing moves far on", f"{moves}&offset={10**22}", nim, "200"),
        ("The same, a line of 10,000", line, nim, "request_work"),
        ("21, a line from a far offset", f"{line}&offset={HUGE}",
         game("twenty_one", target=HUGE), "request_work"),
        ("Poker Nim, 500,000 heaps", moves, poker, "200"),
        ("Northcott, 100,000 rows", moves, game("northcott", rows=rows, width=HUGE + 1), "200"),
        ("Northcott, a drawn board of 499,999 rows", "/v1/solve",
         game("northcott", board=["B.R"] * 499_999), "page_bytes"),
        ("Northcott, 4,000,000 combinations off the board", "/v1/positions",
         {"position": game("northcott", rows=off_the_board)}, "request_work"),
        ("Circular Nim, distinct rows adding up to 10^9", solve,
         game("circular_nim", rows=list(range(999_001, 1_000_000)), circles=[10**6]), "200"),
        ("Circular Nim, 99,999 distinct rows near 10^6", solve,
         game("circular_nim", rows=list(range(900_002, 1_000_001))), "request_work"),
        ("Circular Nim, 499,999 circles, a full page", "/v1/solve",
         game("circular_nim", circles=[2] * 499_999), "200"),
        ("Circular Nim, a drawing of 8,000,000 slots", moves,
         game("circular_nim", circles=["o" * 29 + "." * 7_999_971]), "200"),
        ("Subtraction, 100 amounts, a heap of 10^18", solve,
         game("subtraction", heaps=[HUGE], takes=takes(100)), "table_length"),
        ("Octal 0.007, a heap of 10^18", solve,
         game("octal", code="0.007", heaps=[HUGE]), "table_work"),
        ("Octal 0.16, a heap of 10^18, far on", f"{moves}&offset={HUGE // 3}",
         game("octal", code="0.16", heaps=[HUGE]), "200"),
        ("Grundy's game, 1,000,000 values", "/v1/sequence?game=grundys_game&count=1000000",
         None, "200"),
        ("Misère octal, 32 sevens, 250 tokens", solve,
         misere("octal", code="4." + "7" * 32, heaps=[250]), "search_states"),
        ("Misère Kayles, 53 tokens, by search", solve, misere("kayles", heaps=[53]), "200"),
        ("Misère octal 0.163, a heap of 200", solve,
         misere("octal", code="0.163", heaps=[200]), "search_states"),
        ("Misère staircase, 500,000 steps", solve,
         misere("staircase_nim", steps=[0] * 499_999 + [1]), "200"),
        ("Custom rules that never end", solve, game("custom", rules="n + 1", heaps=[1]),
         "position_bytes"),
        ("A custom loop that never yields", solve,
         game("custom", rules="k for k in range(10**18) if k < 0", heaps=[1]), "heap_work"),
        ("A page of 2,001 heaps under long rules", "/v1/positions?limit=10000",
         {"position": long_rules(0) | {"heaps": [many]}}, "200"),
        ("A page of 2,001 long rule sets", "/v1/positions?limit=10000",
         {"position": long_rules(0) | {"constants": {"c": many}}}, "200"),
        ("Wythoff, every move of 1,023 and 1,023", moves, game("wythoff", heaps=[1023] * 2), "200"),
        ("Wythoff, a line from a far offset", f"{line}&offset={HUGE}",
         game("wythoff", heaps=[1236067977499789696, 2 * HUGE]), "request_work"),
        ("Fibonacci Nim, the same", f"{line}&offset={HUGE}",
         game("fibonacci_nim", heap=HUGE), "request_work"),
        ("Kayles, the same", f"{line}&offset={HUGE}",
         game("kayles", heaps=[HUGE, HUGE]), "request_work"),
        ("Subtraction, the same", f"{line}&offset={HUGE}",
         game("subtraction", heaps=[HUGE], takes=list(range(1, 101))), "request_work"),
        ("A sum of Euclid's games, the same", f"{line}&offset={HUGE}",
         game("sum", parts=[game("euclid", heaps=[fibonacci(92), fibonacci(91)])] * 5000),
         "request_work"),
        ("Euclid, losing moves far on", f"{moves}&offset={HUGE // 2}",
         game("euclid", heaps=[HUGE, 1]), "200"),
        ("A sum 10 deep, 99,000 Kayles heaps", "/v1/solve", nested(kayles, 10), "200"),
        ("A sum of 1,000 octal codes", solve, game("sum", parts=codes), "request_work"),
        ("A sum of 1,000 subtraction sets", solve, game("sum", parts=sets), "held_values"),
        ("A sum of 60 cycles of long tuples", solve, sixty_parts(cyclic, 0), "request_bytes"),
        ("A sum of 60 searches of long tuples", solve, sixty_parts(wide, 4000), "request_bytes"),
        ("A sum of 10,000 heaps near 10^18, cut in three", "/v1/solve?positions=false",
         game("sum", parts=splits), "move_count_bits"),
        ("A batch of those codes", "/v1/batch", codes, "200"),
        ("A batch of 1,000 hard searches", "/v1/batch", [misere("kayles", heaps=[53])] * 1000, "200"),
    ]  # fmt: skip


def measure(binary: str, path: str, body: object) -> Cost:
    text = None if body is None else json.dumps(body, separators=(",", ":"))
    with serving(binary) as server:
        server.ask("/v1/solve", SMALL)
        idle = server.memory_mib("VmHWM")
        start = time.perf_counter()
        status, reply = server.ask(path, text)
        seconds = time.perf_counter() - start
        peak = server.memory_mib("VmHWM")
    problem = {"code": "200"} if status == 200 else json.loads(reply)
    if len(reply) > PAGE_BYTES and not path.startswith("/v1/batch"):
        problem = {"code": f"{len(reply):,} bytes"}
    return Cost(problem.get("limit", problem["code"]), seconds, peak, peak - idle)


def check_bounds(binary: str) -> bool:
    print_header("Request", "Ends with", "Seconds", "Peak MiB")
    all_hold = True
    for name, path, body, expected in cases():
        cost = measure(binary, path, body)
        holds = cost.ending == expected and cost.seconds < MOST_SECONDS and cost.peak_mib < MOST_MIB
        ending = f"`{cost.ending}`" + ("" if holds else " **FAILED**")
        print_row(name, ending, f"{cost.seconds:.2f}", f"{cost.peak_mib:.0f}")
        all_hold &= holds
    return all_hold


def show_growth(binary: str) -> None:
    shapes: dict[str, Callable[[int], object]] = {
        "Nim": lambda size: game("nim", heaps=counts(size, 2**63)),
        "Circular Nim": lambda size: game("circular_nim", rows=counts(size, 1000)),
        "Poker Nim": lambda size: game("poker_nim", heaps=counts(size, 10**13)),
        "Kayles": lambda size: game("kayles", heaps=counts(size, HUGE)),
    }
    print_header("10,000 to 100,000 heaps", "Milliseconds", "Times", "MiB added", "Times")
    for name, shape in shapes.items():
        bodies = shape(10_000), shape(100_000)
        path = "/v1/solve?positions=false"
        runs = [[measure(binary, path, body) for body in bodies] for _ in range(7)]
        milliseconds = [1000 * min(run[size].seconds for run in runs) for size in (0, 1)]
        mib = [max(run[size].added_mib for run in runs) for size in (0, 1)]
        cells = [(f"{a:.1f} to {b:.1f}", f"{b / a:.1f}") for a, b in (milliseconds, mib)]
        print_row(name, *cells[0], *cells[1])


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else release_binary()
    all_hold = check_bounds(binary)
    print()
    show_growth(binary)
    sys.exit(0 if all_hold else 1)


if __name__ == "__main__":
    main()
