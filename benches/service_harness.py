"""What the service's benchmarks share: a server of their own, and ways to look at it (Linux)."""

import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SMALL = '{"game":"nim","heaps":[5,4,3,4]}'


@dataclass
class Server:
    pid: int
    port: int

    def ask(
        self, path: str, body: str | bytes | None = None, headers: dict[str, str] | None = None
    ) -> tuple[int, bytes]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()

    def metric(self, name: str) -> int:
        """The sum of the series whose names start with `name`."""
        lines = self.ask("/metrics")[1].decode().splitlines()
        return sum(int(line.split()[-1]) for line in lines if line.startswith(f"nim_solver_{name}"))

    def cpu_ns(self) -> int:
        """The processor time of its threads so far."""
        files = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(file.read_text().split()[0]) for file in files)

    def memory_mib(self, field: str = "VmRSS") -> float:
        """Resident memory now, or with `VmHWM` at its peak."""
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


@contextmanager
def serving(binary: str, *flags: str) -> Iterator[Server]:
    command = [binary, "--host", "127.0.0.1", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().rsplit(":", 1)[1]))
        finally:
            process.kill()


def release_binary() -> str:
    subprocess.run(["cargo", "build", "--profile", "lto", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / "target/lto/nim-solver")


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")


def long_rules(variant: int) -> dict[str, object]:
    """A position whose rules are as long as is allowed, and take far more room once compiled.
    Positions of different variants have different rules."""
    rules = ";".join(["n-1"] * 996 + [f"n-{variant + 2}"])
    return {"game": "custom", "rules": rules, "heaps": [1]}
