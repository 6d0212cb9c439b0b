#!/usr/bin/env python3
"""Games with `shared`, from cold with the service's limits, beside the same game as one tuple.

Exits with 1 if a game is refused, has another outcome than its tuple, or is the slower of the two.
"""

import json
import resource
import subprocess
import sys

from custom import SERVICE_LIMITS
from service_harness import print_header, print_row, release_binary

ROUNDS = 5
# Two runs of the same work differ by about this much.
NOISE = 1.1

# Each recipe's rules for one tuple `h` of the heaps and then the shared number.
AS_ONE_TUPLE = {
    "nim_with_a_pass": (
        (
            "h[:i] + (m,) + h[i+1:] for i in range(len(h) - 1) for m in range(h[i]);"
            "h[:-1] + (0,) if h[-1] and any(h[:-1])"
        ),
        1,
    ),
    "left_and_right": (
        (
            "h[:i] + (h[i] - k,) + h[i+1:-1] + (1 - h[-1],)"
            " for i in range(len(h) - 1) for k in ([2, 3] if h[-1] else [1, 4])"
        ),
        0,
    ),
}

CASES = {
    "Nim with a pass, two heaps at 10^18": ("nim_with_a_pass", [10**18, 10**18 - 5]),
    "The same on three heaps of 60": ("nim_with_a_pass", [60] * 3),
    "The same on five heaps of 12": ("nim_with_a_pass", [12] * 5),
    "Left and Right on four heaps of 30": ("left_and_right", [30] * 4),
}


def solve(binary: str, fields: dict[str, object]) -> tuple[str, float]:
    """The outcome or the refusal's limit, and the processor time."""
    command = [binary, "solve", *SERVICE_LIMITS, json.dumps({"game": "custom"} | fields)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    reply = json.loads(subprocess.run(command, check=False, capture_output=True).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return reply.get("outcome") or reply["error"]["limit"], seconds


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else release_binary()
    print_header("Position", "Outcome", "Seconds", "As one tuple", "Times as fast")
    is_met = True
    for name, (recipe, heaps) in CASES.items():
        rules, start = AS_ONE_TUPLE[recipe]
        forms: list[dict[str, object]] = [
            {"recipe": recipe, "heaps": heaps},
            {"state": "h", "rules": rules, "valid": "h[-1] <= 1", "heaps": [[*heaps, start]]},
        ]
        runs = [[solve(binary, form) for form in forms] for _ in range(ROUNDS)]
        (outcome, ours), (other, theirs) = (min(each) for each in zip(*runs, strict=True))
        print_row(name, outcome, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}")
        is_met &= outcome == other and outcome in "NP" and ours <= NOISE * theirs
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
