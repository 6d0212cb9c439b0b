#!/usr/bin/env python3
"""Time an ordinary client beside others that are costly or stalled, each on a fresh server."""

import itertools
import json
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException

from service_harness import (
    SMALL,
    Server,
    long_rules,
    print_header,
    print_row,
    release_binary,
    serving,
)

serial = itertools.count(1)


@contextmanager
def beside(clients: int, server: Server, request: Callable[[], tuple[str, str]]) -> Iterator[None]:
    """Keeps `clients` sending what `request` gives. They end when the server does."""
    done = threading.Event()

    def keep_asking() -> None:
        with suppress(OSError, HTTPException):
            while not done.is_set():
                server.ask(*request())

    for _ in range(clients):
        threading.Thread(target=keep_asking, daemon=True).start()
    time.sleep(0.1)
    try:
        yield
    finally:
        done.set()


def seconds_for(server: Server, body: str) -> float:
    start = time.perf_counter()
    status, _ = server.ask("/v1/solve", body)
    return time.perf_counter() - start if status == 200 else float("inf")


def slowest(server: Server, bodies: list[str], pause: float) -> float:
    times = []
    for body in bodies:
        times.append(seconds_for(server, body))
        time.sleep(pause)
    return max(times)


def hard_searches(server: Server) -> float:
    def search() -> tuple[str, str]:
        code = f"0.77{next(serial):o}"
        return "/v1/solve", json.dumps(
            {"game": "octal", "play": "misere", "code": code, "heaps": [200]}
        )

    circles = [json.dumps({"game": "circular_nim", "circles": [n]}) for n in range(26, 16, -1)]
    with beside(32, server, search):
        return slowest(server, circles, 1)


def nested_lines(server: Server) -> float:
    def line() -> tuple[str, str]:
        heaps = [31] * 10_000 + [10**18 + next(serial)]
        position: object = {"game": "octal", "code": "0." + "0" * 31 + "3", "heaps": heaps}
        for _ in range(10):
            position = {"game": "sum", "parts": [position]}
        return "/v1/line?limit=2&positions=false", json.dumps(position, separators=(",", ":"))

    small = [json.dumps({"game": "nim", "heaps": [n, 4, 5]}) for n in range(100)]
    with beside(8, server, line):
        return slowest(server, small, 0.03)


def long_sums_of_rules(server: Server) -> float:
    """Each body is small enough to be read on an HTTP worker, and slow to compile."""

    def rules() -> tuple[str, str]:
        parts = [long_rules(next(serial)) for _ in range(7)]
        return "/v1/solve?limit=0&positions=false", json.dumps({"game": "sum", "parts": parts})

    small = [json.dumps({"game": "nim", "heaps": [n, 4, 5]}) for n in range(100)]
    with beside(32, server, rules):
        return slowest(server, small, 0.03)


def stalled_uploads(server: Server) -> float:
    head = b"POST /v1/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 8000000\r\n\r\n"
    with ExitStack() as stack:
        for _ in range(60):
            upload = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(head + b" " * 100_000)
        time.sleep(0.5)
        return seconds_for(server, SMALL.ljust(40_000))


def steady_reader(server: Server, kib_per_second: int) -> bool:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    body = json.dumps({"game": "nim", "heaps": list(range(10**6, 10**6 + 1000))})
    connection.request("POST", "/v1/moves?limit=10000", body)
    response, received, start = connection.getresponse(), 0, time.monotonic()
    with suppress(OSError):
        while piece := response.read(4096):
            received += len(piece)
            time.sleep(max(0, start + received / (kib_per_second << 10) - time.monotonic()))
    return received == int(response.headers["Content-Length"]) > 8_000_000


# Each with the seconds that the ordinary client must stay under.
LOADS = [
    ("A circle of up to 26, beside 32 clients that send hard searches", hard_searches, 1),
    ("Three Nim heaps, beside 8 clients that send lines of deeply nested sums", nested_lines, 1),
    ("Three Nim heaps, beside 32 clients that send 28 KB of rules", long_sums_of_rules, 0.1),
    ("A body of 40 KB, beside 60 uploads that declare 8 MB and stall", stalled_uploads, 1),
]


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else release_binary()
    print_header("Request", "Slowest, in seconds", "Target", "Met")
    results = []
    for name, load, target in LOADS:
        with serving(binary) as server:
            seconds = load(server)
        results.append(seconds < target)
        print_row(name, f"{seconds:.3f}", f"under {target}", "yes" if results[-1] else "NO")
    rates = [70, 90]
    with serving(binary) as server, ThreadPoolExecutor() as readers:
        for rate, is_whole in zip(rates, readers.map(lambda r: steady_reader(server, r), rates)):
            results.append(is_whole)
            print(f"A reader at {rate} KiB/s gets all of 8 MB: {'yes' if is_whole else 'NO'}")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
