#!/usr/bin/env python3
"""Runs the Python programs and the formulas of `nim-solver strategy` against `nim-solver solve`."""

import argparse
import functools
import itertools
import json
import math
import operator
import random
import subprocess
import sys
from typing import Any

Heap = int | tuple[int, ...]
Fields = dict[str, Any]


def recipe(name: str, play: str = "normal") -> Fields:
    return {"game": "custom", "recipe": name, "play": play}


# Each game with the number of counts in a heap, where 0 is a plain number.
GAMES: list[tuple[Fields, int]] = [
    ({"game": "subtraction", "takes": [4, 9, 12]}, 0),
    ({"game": "nim", "min_take": 20, "max_take": 50}, 0),
    ({"game": "nim", "play": "misere"}, 0),
    ({"game": "dawsons_chess"}, 0),
    ({"game": "wythoff"}, 2),
    ({"game": "wythoff", "play": "misere"}, 2),
    (recipe("at_most_half"), 0),
    (recipe("at_least_half"), 0),
    (recipe("at_least_half", "misere"), 0),
    (recipe("laskers_nim"), 0),
    (recipe("mock_turtles"), 0),
    (recipe("corner_the_king"), 2),
    (recipe("corner_the_king", "misere"), 2),
    (recipe("circular_stacks"), 4),
    ({"game": "custom", "rules": "n - 1; n // 2 if n > 0"}, 0),
    ({"game": "custom", "state": "a, b", "rules": "(a - 3, b - 2); (a - 2, b)"}, 2),
]


def ask(binary: str, command: list[str], positions: list[Fields]) -> list[Fields]:
    lines = "".join(json.dumps(position) + "\n" for position in positions)
    words = [binary, *command, "--big", "number"]
    ran = subprocess.run(words, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in ran.stdout.splitlines()]


def position(game: Fields, heap: Heap) -> Fields:
    return game | {"heaps": heap if game["game"] == "wythoff" else [heap]}


def sample_heaps(counts: int) -> list[Heap]:
    """Small heaps, and huge ones. Those near a power of two or with equal counts are often lost."""
    draw = random.Random(counts)
    huge = [draw.randrange(10**18) for _ in range(12)] + [2**59 - 1, 2**59]
    if counts == 0:
        return [*range(80), *huge]
    small = itertools.product(range(9 if counts == 2 else 3), repeat=counts)
    fibonacci = [(99194853094755497, 160500643816367088), (160500643816367088, 259695496911122585)]
    return [*small, *(pair * (counts // 2) for pair in [*itertools.pairwise(huge), *fibonacci])]


def evaluate(formula: str, state: str, heap: Heap) -> Any:
    names: Fields = {"heap": heap, "xor": xor, "isqrt": math.isqrt}
    exec(f"{state} = heap", names)  # noqa: S102
    return eval(formula, names)


def xor(*operands: Any) -> Any:
    return functools.reduce(operator.xor, operands[0] if len(operands) == 1 else operands)


def compare(binary: str, game: Fields, counts: int) -> list[bool]:
    heaps = sample_heaps(counts)
    [strategy] = ask(binary, ["strategy"], [position(game, heaps[0])])
    solved = ask(binary, ["solve", "--limit", "0"], [position(game, heap) for heap in heaps])
    truths = {
        "lost": [reply["outcome"] == "P" for reply in solved],
        "value": [reply["grundy"] for reply in solved],
        "normal_value": [reply.get("normal_grundy") for reply in solved],
    }
    agreements = []
    for name in filter(strategy.get, truths):
        program: Fields = {}
        exec(strategy[name]["python"], program)  # noqa: S102
        formula = strategy[name]["formula"]
        for heap, truth in zip(heaps, truths[name], strict=True):
            found = [program[name](heap)]
            found += [evaluate(formula, strategy["state"], heap)] if formula else []
            agreements.append(set(found) == {truth})
            if not agreements[-1]:
                print(f"{game} at {heap}: {name} is {truth}, but Python gives {found}")
    return agreements


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the path of nim-solver")
    binary = parser.parse_args().binary
    agreements = [agrees for game, counts in GAMES for agrees in compare(binary, game, counts)]
    print(f"{sum(agreements)} of {len(agreements)} agree")
    sys.exit(not all(agreements))


if __name__ == "__main__":
    main()
