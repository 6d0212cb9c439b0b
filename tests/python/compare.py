#!/usr/bin/env python3
"""Compares the rule language with Python on generated expressions and rules."""

import argparse
import ast
import json
import subprocess
import sys
import warnings
from collections import Counter
from http.client import HTTPConnection
from typing import Any

import oracle
from generator import CONSTANTS, Generator
from spelling import is_refused_result

# Only this heap has moves, so they all win, and a reply lists them in the rules' order.
HEAP = 987_654_321_987
Z = 3
ONCE = f" for z in [{Z}] * (n == {HEAP})"

Expected = list[list[Any]] | str
MISTAKE = "invalid_position"


def expression_case(generator: Generator) -> tuple[str, Expected]:
    """Rules whose moves say whether an expression has the value that Python gives it."""
    text = generator.expression()
    try:
        value = oracle.evaluate(text, CONSTANTS, z=Z)
    except oracle.MISTAKES:
        return f"[]{ONCE} for value in [{text}]", MISTAKE
    literal = repr(value).replace(str(-(2**63)), f"({1 - 2**63} - 1)")
    if len(text) + len(literal) > 3_800:
        raise oracle.TooLargeError
    clauses = f"{ONCE} for value in [{text}]"
    if isinstance(value, int):
        return f"(value < 0, value & {2**63 - 1}){clauses}", [[[int(value < 0), value % 2**63]]]
    return f"(value == {literal}, len(value)){clauses}", [[[1, len(value)]]]


def rule_case(generator: Generator) -> tuple[str, Expected]:
    result, clauses = generator.rule()
    rule = result + ONCE + clauses
    try:
        if is_refused_result(ast.parse(result, mode="eval").body):
            return rule, MISTAKE
        expected = oracle.moves(oracle.evaluate(f"[{rule}]", CONSTANTS, n=HEAP))
    except oracle.MISTAKES:
        return rule, MISTAKE
    if len(expected) > 1_000 or len(rule) > 3_800:
        raise oracle.TooLargeError
    return rule, expected


def ask(connection: HTTPConnection, rules: str) -> Expected:
    position = {"game": "custom", "rules": rules, "constants": CONSTANTS, "heaps": [HEAP]}
    target = "/v1/moves?limit=10000&positions=false&big=number"
    connection.request("POST", target, json.dumps(position))
    reply = json.load(connection.getresponse())
    return (
        [entry["move"]["leave"] for entry in reply["moves"]] if "moves" in reply else reply["code"]
    )


def compare(connection: HTTPConnection, seeds: range) -> Counter[str]:
    tally = Counter[str]()
    for seed in seeds:
        try:
            rules, expected = (expression_case if seed % 5 else rule_case)(Generator(seed))
        except oracle.TooLargeError:
            tally["skipped"] += 1
            continue
        found = ask(connection, rules)
        if found != expected:
            print(f"Seed {seed}: {rules}\n  Python: {expected!s:.300}\n  ours:   {found!s:.300}")
        tally["differ" if found != expected else "refused" if found == MISTAKE else "agree"] += 1
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the path of nim-solver")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=10_000)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", SyntaxWarning)
    command = [arguments.binary, "--host", "127.0.0.1", "--port", "0", "--deadline-ms", "600000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().rsplit(":", 1)[1])
            seeds = range(arguments.first_seed, arguments.first_seed + arguments.count)
            tally = compare(HTTPConnection("127.0.0.1", port), seeds)
        finally:
            server.kill()
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    sys.exit(tally["differ"] > 0 or tally["agree"] < arguments.count // 2)


if __name__ == "__main__":
    main()
