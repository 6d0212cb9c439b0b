#!/usr/bin/env python3
"""The CPU time of misère rules from no tables, and how many short octal codes close."""

import json
import resource
import statistics
import subprocess
import sys

from service_harness import print_header, print_row, release_binary, serving

RUNS = 5


def solve(game: str, heaps: list[int]) -> list[str]:
    return ["solve", json.dumps({"game": game, "play": "misere", "heaps": heaps})]


def quotient(*rules: str) -> list[str]:
    return ["quotient", "--format", "json", "--game", *rules]


# A name, the arguments, and what the output must hold.
CASES = [
    ("The quotient of Dawson's Kayles to 33", quotient("dawsons_kayles", "--heap=33"), "638"),
    ("The whole quotient of 0.644", quotient("octal", "--code", "0.644"), '"period":442'),
    ("A Kayles heap of 10^18", solve("kayles", [10**18]), '"outcome":"N"'),
    ("Kayles heaps of 40 and 30, counted first", solve("kayles", [40, 30]), '"outcome":'),
    ("100 Dawson's Kayles heaps of 33", solve("dawsons_kayles", [33] * 100), '"outcome":'),
    ("Refusing a Dawson's Kayles heap of 200", solve("dawsons_kayles", [200]), "search_states"),
]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command: list[str], expected: str) -> float:
    before = cpu_seconds()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert expected in run.stdout + run.stderr, run
    return cpu_seconds() - before


def closed_codes(binary: str) -> tuple[int, int]:
    codes = [f"0.{n:03o}" for n in range(1, 0o1000)] + [f"4.{n:02o}" for n in range(0o100)]
    closed = 0
    with serving(binary, "--deadline-ms", "60000") as server:
        for code in codes:
            status, body = server.ask(f"/v1/quotient?game=octal&code={code}&heap=1000")
            reply = json.loads(body)
            assert status in (200, 422), reply
            closed += bool(reply.get("period") or reply.get("normal_past"))
    return closed, len(codes)


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else release_binary()
    print_header("Cold", f"CPU time, median of {RUNS}")
    for name, arguments, expected in CASES:
        seconds = statistics.median(run_once([binary, *arguments], expected) for _ in range(RUNS))
        print_row(name, f"{1000 * seconds:.0f} ms")
    closed, codes = closed_codes(binary)
    print(f"\n{closed} of {codes} codes close.")


if __name__ == "__main__":
    main()
