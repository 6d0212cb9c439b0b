#!/usr/bin/env python3
"""Grow tables with AVX2 and without, and fail if that takes over 2.5 times as long or changes a
reply. Times are the least processor time of three interleaved runs."""

import json
import os
import resource
import subprocess
import sys

from service_harness import print_header, print_row, release_binary

TABLES = [("0.777", 1_000_000), ("0.6", 300_000), ("0.56", 600_000), ("0.007", 50_000)]


def run(command: list[str], variables: dict[str, str]) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    reply = subprocess.check_output(command, env=os.environ | variables)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, reply


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else release_binary()
    print_header("Table", "With AVX2", "Without", "Times")
    all_hold = True
    for code, heap in TABLES:
        command = [binary, "solve", json.dumps({"game": "octal", "code": code, "heaps": [heap]})]
        runs = [(run(command, {}), run(command, {"NIM_SOLVER_NO_AVX2": "1"})) for _ in range(3)]
        assert len({reply for pair in runs for _, reply in pair}) == 1, "the replies differ"
        fast, slow = (min(pair[side][0] for pair in runs) for side in (0, 1))
        print_row(f"{code} to {heap:,}", f"{fast:.3f} s", f"{slow:.3f} s", f"{slow / fast:.1f}")
        all_hold &= slow <= 2.5 * fast
    sys.exit(not all_hold)


if __name__ == "__main__":
    main()
