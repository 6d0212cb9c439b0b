#!/usr/bin/env python3
"""The processor time of /v1/strategy in a new server: formulas, claims, and games with no formula.

Linux only. Exits with 1 if a request is not answered or a target is missed.
"""

import argparse
import json
import sys
from typing import Any

from service_harness import print_header, print_row, release_binary, serving

MAX_MS = 1_000


def custom(heap: int | list[int], **fields: Any) -> dict[str, Any]:
    return {"game": "custom", "heaps": [heap], **fields}


def stacks(count: int, k: int) -> dict[str, Any]:
    return custom([1] * count, recipe="circular_stacks", constants={"k": k})


def turned(condition: str) -> str:
    loops = "for s in (h, h[::-1]) for i in range(5) for a, b, c, d, e in [s[i:] + s[:i]]"
    return f"any({condition} {loops})"


ONE_THREE_FOUR = custom(10, rules="n - 1; n - 3; n - 4")
NIM = "(m, b, c) for m in range(a); (a, m, c) for m in range(b); (a, b, m) for m in range(c)"

ROWS: list[tuple[str, dict[str, Any], str | None]] = [
    ("Take 1, 3 or 4", ONE_THREE_FOUR, None),
    ("Take 20 to 50", custom(10, rules="n - k for k in range(20, 51)"), None),
    ("At most half", custom(10, recipe="at_most_half"), None),
    ("Corner the king", custom([7, 4], recipe="corner_the_king"), None),
    ("Nim as three linked counts", custom([1, 2, 3], state="a, b, c", rules=NIM), None),
    ("Two rows of Chomp", custom([3, 2], recipe="chomp"), None),
    ("Circular stacks, 2 of 4", stacks(4, 2), None),
    ("Lasker's Nim", custom(10, recipe="laskers_nim"), None),
    ("Wythoff's game", {"game": "wythoff", "heaps": [9, 12]}, None),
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
        elif reply["lost"]["formula"] == "n == 0":
            result = f"Value `{reply['value']['formula']}`"
        else:
            result = f"`{reply['lost']['formula']}`" if reply["lost"]["formula"] else "No formula"
        print_row(name, result, f"{milliseconds:.0f}")
        is_met &= status == 200 and milliseconds < MAX_MS
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
