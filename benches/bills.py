#!/usr/bin/env python3
"""Hold the bills to the clock: large, lopsided and nested requests for every game and route.

Each goes to a fresh server. It fails if one takes over 3 times its bill in processor time, after
what is never billed: starting up, and reading the body. The small searches that a request has
free are counted as if they were billed. The bills are fitted to one processor: on a slower one, say
how much slower with `--slowdown`. Long lines and tables of `custom` positions come close to the
bound, so on a busy machine a run can fail by one or two of them.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from bills_positions import HUGE, SHAPES, Position, largest, positions
from service_harness import SMALL, Server, print_header, print_row, release_binary, serving

MAX_RATIO = 3
FREE_NS = 30_000_000
FREE_NS_PER_BYTE = 100
FREE_NS_PER_SUM = 10_000
# The largest positions need ten times the usual work to get under way.
LARGEST_FLAGS = ["--workers", "1", "--request-work", "1000000000", "--table-work", "1000000000"]
PAGE = "limit=10000&positions=false"


@dataclass
class Cost:
    name: str
    ending: str
    billed_ns: int
    cpu_ns: int
    free_ns: int

    @property
    def ratio(self) -> float:
        return max(0, self.cpu_ns - self.free_ns) / max(self.billed_ns, 1)


def link(route: str, position: Position, fields: list[str], **more: object) -> str:
    kept = {key: position[key] for key in ["game", "play", *fields] if key in position}
    flat = {key: it if isinstance(it, str) else json.dumps(it) for key, it in kept.items()}
    return f"/v1/{route}?{urlencode(flat | more)}"


def ranged(value: object) -> object:
    """The position with a range in place of its last count, or `None` if it has no count."""
    if isinstance(value, int):
        return {"min": max(value - 5000, 1), "max": max(value, 1)}
    if isinstance(value, list) and value and (last := ranged(value[-1])):
        return [*value[:-1], last]
    if isinstance(value, dict):
        for key in reversed(value):
            if inner := ranged(value[key]):
                return value | {key: inner}
    return None


def requests(
    oracle: Server, position: Position, rule_fields: list[str] | None
) -> Iterator[tuple[str, object]]:
    """The target and the body of each request to make about `position`."""
    yield "/v1/solve?explain=true", position
    yield f"/v1/moves?{PAGE}", position
    yield f"/v1/moves?{PAGE}&offset={HUGE // 3}", position
    yield f"/v1/line?{PAGE}&offset={HUGE}", position
    yield "/v1/line?limit=300", position
    yield "/v1/batch?limit=1", [position] * min(2000, 1 + 300_000 // len(json.dumps(position)))
    yield "/v1/positions", {"position": ranged(position), "where": {"outcome": "P"}}
    yield "/v1/strategy", {"position": position}
    status, reply = oracle.ask("/v1/line?limit=200&positions=false", json.dumps(position))
    if status != 200:
        status, reply = oracle.ask("/v1/line?limit=1&positions=false", json.dumps(position))
    if status == 200 and (moves := [entry["move"] for entry in json.loads(reply)["line"]]):
        yield "/v1/play", {"position": position, "move": moves[0]}
        yield "/v1/review?positions=false", {"position": position, "moves": moves}
    if rule_fields is not None:
        yield link("sequence", position, rule_fields, count=1_000_000), None
        yield link("quotient", position | {"play": "misere"}, rule_fields), None


def measure(
    binary: str, flags: list[str], slowdown: float, name: str, target: str, body: object
) -> Cost:
    text = "" if body is None else json.dumps(body, separators=(",", ":"))
    with serving(binary, *flags) as server:
        server.ask("/v1/solve", SMALL)
        billed, cpu = server.metric("billed_work_total"), server.cpu_ns()
        status, reply = server.ask(target, text or None)
        cpu = round((server.cpu_ns() - cpu) / slowdown)
        billed = server.metric("billed_work_total") - billed
    problem = {"code": "200"} if status == 200 else json.loads(reply)
    free = FREE_NS + FREE_NS_PER_BYTE * len(text) + FREE_NS_PER_SUM * text.count('"sum"')
    return Cost(
        f"{name}: `{target[:50]}`", problem.get("limit", problem["code"]), billed, cpu, free
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the program to measure (default: a fresh release build)")
    parser.add_argument("--only", default="", help="keep the positions whose names hold this text")
    parser.add_argument("--work", default="100000000", help="the `request_work` to allow")
    parser.add_argument("--share", type=float, default=1, help="make only this share, at random")
    parser.add_argument("--slowdown", type=float, default=1, help="divide processor times by this")
    options = parser.parse_args()
    binary = options.binary or release_binary()
    flags = ["--workers", "1", "--request-work", options.work, "--table-work", options.work]

    costs: list[Cost] = []

    def judge(flags: list[str], name: str, target: str, body: object) -> None:
        cost = measure(binary, flags, options.slowdown, name, target, body)
        if cost.ratio > MAX_RATIO:
            again = measure(binary, flags, options.slowdown, name, target, body)
            cost = min(cost, again, key=lambda it: it.ratio)
        if cost.ratio > MAX_RATIO:
            show(cost)
        costs.append(cost)

    print_header("Request", "Ends with", "Billed ms", "Processor ms", "Times its bill")
    with serving(binary, *flags) as oracle:
        games = {game["game"]: game for game in json.loads(oracle.ask("/v1/games")[1])["games"]}
        spec = json.loads(oracle.ask("/openapi.json")[1])
        routes = {path for path in spec["paths"] if path.startswith("/v1/")} - {"/v1/games"}
        assert not (new := games.keys() - SHAPES.keys()), f"bills_positions.py lacks {new}"
        asked: set[str] = set()
        for name, position in positions(games):
            rule_fields = games[position["game"]]["sequence_fields"]
            for target, body in (
                requests(oracle, position, rule_fields) if options.only in name else []
            ):
                route = target.split("?")[0]
                if route not in routes or (body is None and target in asked):
                    continue
                asked |= {route, target}
                if random.random() >= options.share:
                    continue
                judge(flags, name, target, body)
        assert options.only or routes <= asked, f"nothing asks {routes - asked}"
    for name, target, body in largest():
        if options.only in name:
            judge(LARGEST_FLAGS, name, target, body)

    passed = sorted((cost for cost in costs if cost.ratio <= MAX_RATIO), key=lambda it: -it.ratio)
    for cost in passed[:5]:
        show(cost)
    print(f"\n{len(passed)} of {len(costs)} requests took at most {MAX_RATIO} times their bill.")
    sys.exit(len(passed) < len(costs))


def show(cost: Cost) -> None:
    milliseconds = [f"{ns / 1e6:.1f}" for ns in (cost.billed_ns, cost.cpu_ns)]
    print_row(cost.name, f"`{cost.ending}`", *milliseconds, f"{cost.ratio:.1f}")


if __name__ == "__main__":
    main()
