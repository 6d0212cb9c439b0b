#!/usr/bin/env python3
"""Show that two replicas behind deploy/nginx.conf agree, and that stopping one loses nothing.

Usage: deploy/check_replicas.py [path of nim-solver]
"""

import json
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

CLIENTS = 8
REQUESTS_PER_PHASE = 2000

Process = subprocess.Popen[str]
Question = tuple[str, str]


def require(condition: bool, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


@contextmanager
def running(command: list[str]) -> Iterator[Process]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def announced_port(replica: Process) -> int:
    assert replica.stdout
    return int(replica.stdout.readline().rsplit(":", 1)[1])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def proxy(folder: Path, replica_ports: list[int]) -> Iterator[int]:
    """nginx with the repository's configuration, changed only in its addresses."""
    port = free_port()
    config = Path(__file__).with_name("nginx.conf").read_text()
    for old, new in zip(
        ["listen 8080", "127.0.0.1:8081", "127.0.0.1:8082"], [port, *replica_ports]
    ):
        require(old in config, f"nginx.conf no longer says {old}")
        config = config.replace(old, f"{'listen ' if 'listen' in old else ''}127.0.0.1:{new}")
    (folder / "nginx.conf").write_text(config)
    folder.chmod(0o755)
    command = ["nginx", "-p", str(folder), "-e", "stderr", "-c", "nginx.conf"]
    with running(command) as nginx:
        while nginx.poll() is None and not (folder / "nginx.pid").exists():
            time.sleep(0.05)
        require(nginx.poll() is None, "nginx did not start")
        yield port


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=30))


def ask(connection: HTTPConnection, question: Question) -> tuple[int, bytes]:
    path, body = question
    connection.request("POST" if body else "GET", path, body or None)
    response = connection.getresponse()
    return response.status, response.read()


def questions(port: int) -> list[Question]:
    with connect(port) as connection:
        games = json.loads(ask(connection, ("/v1/games", ""))[1])["games"]
    examples = [json.dumps(game["example"]) for game in games]
    paths = ["/v1/solve?explain=true", "/v1/moves", "/v1/line"]
    return [(path, example) for path in paths for example in examples] + [
        ("/v1/batch", "\n".join(examples)),
        ("/v1/solve?game=nim&heaps=3,4,5", ""),
        ("/v1/games", ""),
    ]


def agreed_answers(ports: list[int]) -> dict[Question, bytes]:
    """The second replica is asked in the opposite order, so that their caches differ."""
    asked = questions(ports[0])
    with connect(ports[0]) as first, connect(ports[1]) as second:
        answers = {question: ask(first, question) for question in asked}
        for question in reversed(asked):
            require(answers[question][0] == 200, f"{question} is refused")
            require(ask(second, question) == answers[question], f"replicas differ on {question}")
    print(f"Both replicas give identical bodies for {len(asked)} requests.")
    return {question: body for question, (_, body) in answers.items()}


def load_and_stop(port: int, answers: dict[Question, bytes], replica: Process) -> None:
    """Keeps clients busy before, while and after `replica` stops."""
    results: list[bool] = []
    done = threading.Event()

    def client() -> None:
        with connect(port) as connection:
            while not done.is_set():
                for question, body in answers.items():
                    try:
                        results.append(ask(connection, question) == (200, body))
                    except (OSError, HTTPException):
                        results.append(False)
                        connection.close()

    def wait_for_more_requests() -> None:
        target = len(results) + REQUESTS_PER_PHASE
        while len(results) < target:
            time.sleep(0.02)

    with ThreadPoolExecutor(CLIENTS) as pool:
        for _ in range(CLIENTS):
            pool.submit(client)
        try:
            wait_for_more_requests()
            replica.terminate()
            require(replica.wait(timeout=30) == 0, "the replica did not exit cleanly")
            wait_for_more_requests()
        finally:
            done.set()
    lost = results.count(False)
    print(f"{len(results)} requests through nginx while one replica stopped: {lost} lost or wrong.")
    require(lost == 0, "requests were lost")


def check_passed_on(port: int) -> None:
    """A long link gets through, and so does a request id unless it is unsafe to log."""
    link = "/v1/solve?game=nim&limit=0&heaps=" + ",".join(["1"] * 30_000)
    for offered, is_kept in [("trace-7", True), ('a "b"', False)]:
        with connect(port) as connection:
            connection.request("GET", link, headers={"X-Request-Id": offered})
            response = connection.getresponse()
        require(response.status == 200, f"a 60 KB link gets {response.status}")
        given = response.headers["X-Request-Id"]
        require((given == offered) == is_kept, f"the id {offered} comes back as {given}")
    print("A long link and the client's request id pass through nginx.")


def check_no_request_stops_a_replica(port: int) -> None:
    """If the service echoed this list, its reply's head would not fit nginx's buffer."""
    headers = {
        "Origin": "https://app.example",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": ",".join(f"x-header-{n}" for n in range(400)),
    }
    for _ in range(4):
        with connect(port) as connection:
            connection.request("OPTIONS", "/v1/solve", headers=headers)
            status = connection.getresponse().status
        require(status == 403, f"a preflight with a long list of headers gets {status}")
    with connect(port) as connection:
        require(ask(connection, ("/healthz", ""))[0] == 200, "preflights took the replicas out")
    print("Preflights with a long list of headers are refused, and the replicas stay in use.")


def check_proxy_problems(port: int) -> None:
    """With no replica left, and for what nginx refuses itself."""
    for path, body, code in [
        ("/healthz", None, "busy"),
        ("/metrics", None, "not_found"),
        ("/v1/solve", " " * (9 << 20), "body_too_large"),
        ("/v1/solve?" + "x" * 70_000, None, "invalid_query"),
    ]:
        with connect(port) as connection:
            connection.request("POST" if body else "GET", path, body)
            response = connection.getresponse()
            problem, headers = json.load(response), response.headers
        expected = (response.status, code)
        require((problem["status"], problem["code"]) == expected, f"nginx gives {problem}")
        require(("Retry-After" in headers) == (code == "busy"), f"Retry-After is wrong on {code}")
        exposed = headers.get("Access-Control-Expose-Headers", "")
        require("retry-after" in exposed, f"a page cannot read the headers of {code}")
    print("nginx's own refusals are problems too.")


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/nim-solver"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        command = [binary, "--host", "127.0.0.1", "--port", "0"]
        replicas = [stack.enter_context(running(command)) for _ in range(2)]
        ports = [announced_port(replica) for replica in replicas]
        answers = agreed_answers(ports)
        port = stack.enter_context(proxy(folder, ports))
        check_passed_on(port)
        check_no_request_stops_a_replica(port)
        load_and_stop(port, answers, replicas[0])

        log = (folder / "access.log").read_text().splitlines()
        served = Counter(line.split()[-2] for line in log)
        shares = [served[f"127.0.0.1:{replica_port}"] for replica_port in ports]
        print(f"The stopped replica answered {shares[0]} of them, and the other {shares[1]}.")
        require(min(shares) > 0, "one replica was never used")

        replicas[1].terminate()
        replicas[1].wait(timeout=30)
        check_proxy_problems(port)


if __name__ == "__main__":
    main()
