#!/usr/bin/env python3
"""Measure the service with wrk on loopback, and print a Markdown table against its targets."""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from service_harness import SMALL, Server, print_header, print_row, release_binary, serving

SCRIPT = str(Path(__file__).with_suffix(".lua"))
CORE_GAMES = ["nim", "circular_nim", "twenty_one", "poker_nim", "northcott"]
BATCH_SIZE = 20_000


@dataclass
class Run:
    requests: int
    seconds: float
    errors: int
    p99_ms: float

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


@dataclass
class Row:
    measure: str
    result: str
    target: str
    met: bool


@dataclass
class Load:
    """One wrk thread with kept-alive connections. `script` is as service.lua describes."""

    path: str
    script: tuple[str, ...] = ()
    connections: int = 32

    def run(self, server: Server, seconds: int) -> Run:
        url = f"http://127.0.0.1:{server.port}{self.path}"
        flags = ["-t1", f"-c{self.connections}", f"-d{seconds}s", "--timeout", "30s", "-s", SCRIPT]
        output = subprocess.check_output(["wrk", *flags, url, "--", *self.script], text=True)
        return Run(**json.loads(output.splitlines()[-1]))


HEALTH = Load("/healthz")
REPEATED = Load("/v1/solve", ("same", SMALL))


def distinct(run_number: int) -> Load:
    return Load("/v1/solve", ("distinct", str(run_number * 10_000_000)))


def ratio_row(measure: str, pairs: list[tuple[Run, Run]], target: float, scale: int = 1) -> Row:
    """From pairs of a baseline and the run made straight after it."""
    ratio = median(scale * run.rate / base.rate for base, run in pairs)
    rate = median(scale * run.rate for _, run in pairs)
    errors = sum(base.errors + run.errors for base, run in pairs)
    result = f"{ratio:.2f} ({rate:,.0f} a second, {errors} errors)"
    return Row(measure, result, f"at least {target:.2f}", ratio >= target and errors == 0)


@dataclass
class Benchmark:
    binary: str
    seconds: int
    rounds: int

    def compare(self, server: Server, base: Load, load: Load) -> tuple[Run, Run]:
        return base.run(server, self.seconds), load.run(server, self.seconds)

    def repeated(self) -> Iterator[Row]:
        with serving(self.binary) as server:
            games = json.loads(server.ask("/v1/games")[1])["games"]
            examples = {game["game"]: json.dumps(game["example"]) for game in games}
            for game in CORE_GAMES:
                load = Load("/v1/solve", ("same", examples[game]))
                pairs = [self.compare(server, HEALTH, load) for _ in range(self.rounds)]
                yield ratio_row(f"A repeated `{game}` solve, against `/healthz`", pairs, 0.7)

    def different(self) -> Iterator[Row]:
        with serving(self.binary) as server:
            pairs = [self.compare(server, HEALTH, distinct(run)) for run in range(self.rounds)]
            assert server.metric("cache_hits") == 0, "the requests were not all different"
        yield ratio_row("Small solves that are all different, against `/healthz`", pairs, 0.7)
        with serving(self.binary) as server:
            firsts = (str(run * 100_000 * self.seconds) for run in range(self.rounds))
            loads = (Load("/v1/solve", ("circular", first)) for first in firsts)
            pairs = [self.compare(server, HEALTH, load) for load in loads]
            assert server.metric("cache_hits") == 0, "the requests were not all different"
        yield ratio_row("The same for Circular Nim with rows of up to 59", pairs, 0.5)

    def batch(self) -> Iterator[Row]:
        heaps = ([n % 500, n // 500, 40, 4] for n in range(BATCH_SIZE))
        with serving(self.binary) as server, tempfile.NamedTemporaryFile("w") as file:
            body = json.dumps([{"game": "nim", "heaps": each} for each in heaps])
            file.write(body)
            file.flush()
            answers = json.loads(server.ask("/v1/batch", body)[1])
            assert sum("outcome" in answer for answer in answers) == BATCH_SIZE
            load = Load("/v1/batch", ("file", file.name), connections=4)
            pairs = [self.compare(server, distinct(run), load) for run in range(self.rounds)]
        yield ratio_row("Positions in batches, against single requests", pairs, 3, BATCH_SIZE)

    def loaded(self) -> Iterator[Row]:
        costly = Load("/v1/solve", ("costly", "15000"))
        pairs, costly_runs = [], []
        with serving(self.binary) as server, ThreadPoolExecutor() as background:
            for run in range(self.rounds):
                unloaded = distinct(2 * run).run(server, self.seconds)
                pending = background.submit(costly.run, server, self.seconds + 2)
                time.sleep(1)
                assert server.metric("pool_queued") >= 16, "the costly requests are not costly"
                pairs.append((unloaded, distinct(2 * run + 1).run(server, self.seconds)))
                costly_runs.append(pending.result())
        row = ratio_row("Small solves beside 32 costly clients, against none", pairs, 1 / 3)
        row.result += f"; p99 {median(run.p99_ms for _, run in pairs):.1f} ms"
        yield row
        errors = sum(run.errors for run in costly_runs)
        result = f"{median(run.rate for run in costly_runs):,.0f} a second, {errors} errors"
        yield Row("Those costly requests", result, "no errors", errors == 0)

    def coalesced(self) -> Iterator[Row]:
        together = threading.Barrier(64)
        with serving(self.binary) as server, ThreadPoolExecutor(64) as clients:

            def ask(_: int) -> tuple[int, bytes]:
                together.wait()
                return server.ask("/v1/solve?limit=1", '{"game":"circular_nim","rows":[1000000]}')

            replies = set(clients.map(ask, range(64)))
            count, shared = server.metric("computations"), server.metric("shared_answers")
        met = count == 1 and [status for status, _ in replies] == [200]
        result = f"{count} computation, which {shared} joined in flight"
        yield Row("64 equal cold costly requests at once", result, "one computation", met)

    def million(self) -> Iterator[Row]:
        samples: list[tuple[int, float]] = []
        with serving(self.binary) as server:
            sent = 0
            while sent < 1_000_000:
                sent += distinct(len(samples)).run(server, 1).requests
                samples.append((sent, server.memory_mib()))
        halfway = next(memory for count, memory in samples if count >= 500_000)
        last = samples[-1][1]
        result = f"{halfway:.0f} MiB halfway, {last:.0f} MiB at the end"
        met = last < 512 and last < 1.1 * halfway
        yield Row("1,000,000 different requests", result, "level, under 512 MiB", met)

    def start(self) -> Iterator[Row]:
        answers, versions = [], []
        for _ in range(20):
            started = time.perf_counter()
            with serving(self.binary) as server:
                assert server.ask("/v1/solve", SMALL)[0] == 200
                answers.append(1000 * (time.perf_counter() - started))
            started = time.perf_counter()
            subprocess.check_output([self.binary, "--version"])
            versions.append(1000 * (time.perf_counter() - started))
        answer, version = median(answers), median(versions)
        result = f"{answer:.1f} ms, {answer / version:.1f} times `--version`"
        met = answer < max(50, 10 * version)
        yield Row("Start to first answer", result, "under 10 times, or 50 ms", met)


MEASURES = ["repeated", "different", "batch", "loaded", "coalesced", "million", "start"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the program to measure (default: a fresh release build)")
    parser.add_argument("--seconds", type=int, default=3, help="length of each run of wrk")
    parser.add_argument("--rounds", type=int, default=3, help="ratios to take the median of")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    flags = parser.parse_args()
    benchmark = Benchmark(flags.binary or release_binary(), flags.seconds, flags.rounds)

    print_header("Measure", "Result", "Target", "Met")
    missed = False
    for name in flags.only:
        for row in getattr(benchmark, name)():
            print_row(row.measure, row.result, row.target, "yes" if row.met else "NO")
            missed |= not row.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
