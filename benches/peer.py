#!/usr/bin/env python3
"""Runs the Grundy engine and ogsolve side by side, from cold, and checks that they agree.

Needs a release build, GNU time, and `cargo install ogsolve --version 0.0.7`.
Exits with 1 if a value differs or a target is missed.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys

# The code, the last heap, and how many times as fast as the peer we mean to be.
RACES = [("0.777", 1_000_000, 3), ("0.6", 300_000, 2), ("0.56", 600_000, 2), ("0.007", 50_000, 2)]
PEER_METHODS = ["rc", "rc2"]
MEMORY_TARGET_MIB = 32

# From Achim Flammenkamp's tables.
LATE_PERIOD = {"code": "0.376", "preperiod": 2_268_248, "period": 4}
# Heaps this large have values only once the period is proved.
HUGE_HEAP = 10**18


def ours(binary: str, code: str, count: int, first: int = 0) -> list[str]:
    flags = f"--game octal --code {code} --from {first} --count {count} --format json"
    return [binary, "sequence", *flags.split()]


def theirs(binary: str, code: str, last: int, method: str) -> list[str]:
    return [binary, code, "-n", str(last), "-m", method]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def cpu_seconds(command: list[str]) -> float:
    """User and system time, which other load disturbs less than it does the clock."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def peak_mib(command: list[str]) -> float:
    """GNU time measures it, because a child of ours would start from this script's own peak."""
    timed = ["time", "--format=%M", *command]
    run = subprocess.run(timed, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(run.stderr.split()[-1]) / 1024


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def race(solver: str, peer: str, rounds: int, code: str, last: int, target: int) -> bool:
    commands = [ours(solver, code, last + 1), *(theirs(peer, code, last, m) for m in PEER_METHODS)]
    printed = output_of([*commands[1], "--print-nimbers"])
    peer_values = printed.split("nimbers:")[1].splitlines()[0].split()
    agree = json.loads(output_of(commands[0]))["values"] == [int(value) for value in peer_values]

    laps = [[cpu_seconds(command) for command in commands] for _ in range(rounds)]
    best = [min(times) for times in zip(*laps, strict=True)]
    ratio: float = min(best[1:]) / best[0]
    times = " | ".join(f"{seconds:.3f} s" for seconds in best)
    print(
        f"| {code} to {last:,} | {times} | {ratio:.1f} | {target}: {verdict(ratio >= target)} "
        f"| {'agree' if agree else 'DIFFER'} |",
        flush=True,
    )
    return agree and ratio >= target


def check_memory(solver: str) -> bool:
    code, last, _ = RACES[0]
    extra = peak_mib(ours(solver, code, last + 1)) - peak_mib([solver, "--version"])
    met = extra < MEMORY_TARGET_MIB
    print(
        f"{code} to {last:,} peaks {extra:.1f} MiB above the idle process "
        f"(under {MEMORY_TARGET_MIB}: {verdict(met)})."
    )
    return met


def check_late_period(solver: str) -> bool:
    command = ours(solver, str(LATE_PERIOD["code"]), 1, HUGE_HEAP)
    found = json.loads(output_of(command))
    same = all(found[key] == value for key, value in LATE_PERIOD.items())
    print(
        f"{found['code']} has period {found['period']} from heap {found['preperiod']:,} "
        f"({'as' if same else 'NOT as'} published), proved in {cpu_seconds(command):.2f} s."
    )
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solver", default="target/lto/nim-solver", help="our binary")
    parser.add_argument("--peer", default="ogsolve", help="the peer's binary")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; the best counts")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    for program in (args.solver, args.peer, "time"):
        if shutil.which(program) is None:
            parser.error(f"cannot find {program}; --help says what is needed")

    print("| Work | nim-solver | ogsolve rc | ogsolve rc2 | Times as fast | Target | Values |")
    print("|---|---|---|---|---|---|---|")
    results = [race(args.solver, args.peer, args.rounds, *work) for work in RACES]
    print()
    results += [check_memory(args.solver), check_late_period(args.solver)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
