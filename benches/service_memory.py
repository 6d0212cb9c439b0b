#!/usr/bin/env python3
"""Load a fresh server of its own in each way that could pile up memory, and print the peak.

All the while, one more client asks a small question ten times a second.
"""

import argparse
import gzip
import itertools
import json
import resource
import socket
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from http.client import HTTPException

from service_harness import (
    SMALL,
    Server,
    long_rules,
    print_header,
    print_row,
    release_binary,
    serving,
)

MIB = 1 << 20
BOUND_MIB = 512
SECONDS = 12
# What may stay after a load: the caches, which are full by then, and the program.
AFTER_MIB = 160
serial = itertools.count(1)

# One request of one client. It gives the status that came back, or 0 for none.
Client = Callable[[Server], int]


@cache
def heaps(count: int, minimum: int) -> bytes:
    return ",".join(str(minimum + index) for index in range(count)).encode()


def new_position(count: int, minimum: int = 10**18) -> bytes:
    return b'{"game":"nim","heaps":[%d,%s]}' % (next(serial), heaps(count - 1, minimum))


@cache
def bomb() -> bytes:
    return gzip.compress(b" " * (64 * MIB)) * 100


def head(path: str, length: int) -> bytes:
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()


def send_and_stall(server: Server, data: bytes) -> int:
    """Sends `data` and reads nothing, for longer than the service's timeouts."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=SECONDS) as connection:
        connection.sendall(data)
        time.sleep(SECONDS)
        return int(connection.recv(12)[9:] or 0)


def gzip_bomb(server: Server) -> int:
    return server.ask("/v1/solve", bomb(), {"Content-Encoding": "gzip"})[0]


def large_body(server: Server) -> int:
    return server.ask("/v1/solve?limit=0", new_position(100_000).ljust(8 * MIB))[0]


def dense_body(server: Server) -> int:
    body = b'{"game":"nim","heaps":[%d%s]}' % (next(serial), b",1" * 99_999)
    return server.ask("/v1/solve", body)[0]


def dense_page(server: Server) -> int:
    """The most memory for a byte of body or of reply."""
    body = b'{"game":"circular_nim","rows":[%d],"circles":[2%s]}' % (next(serial), b",2" * 499_998)
    return server.ask("/v1/moves", body)[0]


def stalled_body(server: Server) -> int:
    return send_and_stall(server, head("/v1/solve", 8 * MIB) + b" " * (8 * MIB - 1))


def slow_reader(server: Server) -> int:
    body = new_position(1000)
    return send_and_stall(server, head("/v1/moves?limit=10000", len(body)) + body)


@cache
def batch_body() -> bytes:
    return (SMALL.ljust(82).encode() + b"\n") * 100_000


def huge_batch(server: Server) -> int:
    return server.ask("/v1/batch", batch_body())[0]


def unread_batch(server: Server) -> int:
    body = b"\n".join(new_position(300) for _ in range(5))
    return send_and_stall(server, head("/v1/batch?limit=10000", len(body)) + body)


def unread_pipeline(server: Server) -> int:
    request = b"GET /v1/solve?game=21 HTTP/1.1\r\nHost: localhost\r\nIf-None-Match: *\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=SECONDS) as connection:
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            connection.sendall(request * 1000)
    return 0


def full_search(server: Server) -> int:
    position = {"game": "octal", "play": "misere", "code": f"0.77{next(serial):o}", "heaps": [53]}
    return server.ask("/v1/solve", json.dumps(position))[0]


def costly_body(server: Server, variant: int) -> int:
    """Small as text and large once it is read, with a heap that is too hard to search."""
    circles = b'{"game":"circular_nim","circles":[0%s]}' % (b",0" * 15_999)
    hard = b'{"game":"octal","code":"0.77%o","heaps":[240]}' % variant
    body = b'{"game":"sum","play":"misere","parts":[%s,%s]}' % (circles, hard)
    return send_and_stall(server, head("/v1/solve", len(body)) + body)


def page_of_rules(server: Server, ranged: str) -> int:
    """Each position of the page has the same rules, or with a ranged constant its own."""
    counts = {"min": 0, "max": 2000}
    fields = {"heaps": [counts]} if ranged == "heap" else {"constants": {"c": counts}}
    search = {"position": long_rules(next(serial)) | fields}
    return server.ask("/v1/positions?limit=10000", json.dumps(search))[0]


def sum_of_rules(server: Server, parts: int, *more: object) -> int:
    """Each part is 4 KB, and has rules of its own."""
    position = {"game": "sum", "parts": [*(long_rules(next(serial)) for _ in range(parts)), *more]}
    return server.ask("/v1/solve?limit=0&positions=false", json.dumps(position))[0]


def slow_sum_of_rules(server: Server) -> int:
    rules = f"k for k in range(10**18 + {next(serial)}) if k < 0"
    return sum_of_rules(server, 120, {"game": "custom", "rules": rules, "heaps": [1]})


def drawn_board(server: Server) -> int:
    """Three times as long in a reply as in the request."""
    rows = b'"B.R",' * (499_998 - next(serial) % 1000)
    return server.ask("/v1/solve", b'{"game":"northcott","board":[%s"B.R"]}' % rows)[0]


def stalled_head(server: Server) -> int:
    return send_and_stall(server, b"GET / HTTP/1.1\r\nCookie: " + b"x" * 120_000)


SCENARIOS: dict[str, list[tuple[int, Client]]] = {
    "gzip that inflates to 6 GiB": [(64, gzip_bomb)],
    "bodies of 8 MiB": [(64, large_body)],
    "100,000 heaps in 200 KB": [(64, dense_body)],
    "full pages of 499,999 circles": [(16, dense_page)],
    "8 MiB bodies that stall at the last byte": [(200, stalled_body)],
    "8 MiB replies that are never read": [(200, slow_reader)],
    "batches of 100,000 positions": [(16, huge_batch)],
    "batches of large items that are never read": [(200, unread_batch)],
    "pipelined requests that are never read": [(60, unread_pipeline)],
    "searches that run to the limit": [(8, full_search)],
    "one costly body of 32 KB": [(1500, lambda server: costly_body(server, 7))],
    "different costly bodies of 32 KB": [(1500, lambda server: costly_body(server, next(serial)))],
    "pages of 2,001 heaps under long rules": [(4, lambda server: page_of_rules(server, "heap"))],
    "pages of 2,001 long rule sets": [(4, lambda server: page_of_rules(server, "constant"))],
    "500 KB sums of rules, with one slow part": [(10, slow_sum_of_rules)],
    "different 32 KB sums of rules": [(60, lambda server: sum_of_rules(server, 8))],
    "drawn boards of 499,000 rows": [(16, drawn_board)],
    "heads of 120 KB that stall": [(1500, stalled_head)],
}
SCENARIOS["all of these at once"] = [
    (max(4, count // 8), client) for clients in SCENARIOS.values() for count, client in clients
]


def run(binary: str, name: str, flags: list[str]) -> bool:
    statuses: list[int] = []
    done = threading.Event()

    def keep_going(client: Client) -> None:
        while not done.is_set():
            status = 0
            with suppress(OSError, HTTPException):
                status = client(server)
            statuses.append(status)
            if status != 200:
                time.sleep(0.2)

    clients = [client for count, client in SCENARIOS[name] for _ in range(count)]
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(len(clients)))
        server = stack.enter_context(serving(binary, *flags))
        stack.callback(done.set)
        for client in clients:
            pool.submit(keep_going, client)
        small, end = [], time.monotonic() + SECONDS + 3
        while time.monotonic() < end:
            small.append(server.ask("/v1/solve", new_position(4, 1))[0])
            time.sleep(0.1)
        done.set()
        pool.shutdown()
        time.sleep(4)
        peak, after = server.memory_mib("VmHWM"), server.memory_mib()
        seen = sorted(Counter(statuses).items())

    outcomes = ", ".join(f"{status or 'closed'}: {count}" for status, count in seen)
    failed = len(small) - small.count(200)
    print_row(name, str(len(clients)), f"{peak:.0f}", f"{after:.0f}", outcomes, str(failed))
    return peak < BOUND_MIB and after < AFTER_MIB and failed == 0 and 500 not in statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="the program to measure (default: a fresh release build)")
    parser.add_argument("--only", default="", help="run the loads whose names hold this text")
    parser.add_argument("--workers", default="8", help="as many as any machine gets by default")
    flags = parser.parse_args()
    binary = flags.binary or release_binary()
    bomb()
    _, max_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(max_files, 8192), max_files))

    print_header(
        "Load", "Clients", "Peak MiB", "MiB after", "Their replies", "Small requests failed"
    )
    names = [name for name in SCENARIOS if flags.only in name]
    passed = [run(binary, name, ["--workers", flags.workers]) for name in names]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
