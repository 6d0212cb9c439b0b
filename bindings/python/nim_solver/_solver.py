"""Python values to JSON and back, around the native solver."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from ._native import NativeSolver
from ._routes import Routes
from .types import Problem

Check = Callable[[], object]


class Refusal(ValueError):
    """A request that has no exact answer. Its message names the cause and the remedy.

    `code` is stable, such as `invalid_position`. `pointer` is the JSON pointer of the value at
    fault, and `limit` the name of the limit that was passed, where there is one. `why_no_proof`
    says why the prover could not help with custom rules. `problem` is the whole of what the HTTP
    API would send.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
        self.code = problem["code"]
        self.pointer = problem.get("pointer")
        self.limit = problem.get("limit")
        self.why_no_proof = problem.get("why_no_proof")

    def __str__(self) -> str:
        detail = self.problem["detail"]
        return f"{self.pointer}: {detail}" if self.pointer else detail


class Picture(str):
    """The text of an SVG image, which a notebook shows as the image."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Limits(TypedDict, total=False):
    request_work: int
    table_work: int
    search_states: int
    position_bytes: int
    listed_bytes: int
    held_values: int
    request_bytes: int
    table_cache_bytes: int


def _plain(value: Any) -> object:
    """What JSON can hold in place of a value that it cannot."""
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"A request cannot hold a value of type {type(value).__name__}.")


_encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode


class Solver(Routes):
    """Answers each route, and keeps the tables that it builds. Threads may share it.

    A limit that is not given is the service's default. A long call runs `check` ten times a second,
    on its own thread. An exception from that stops the call, and is raised by it.
    """

    def __init__(self, *, check: Check | None = None, **limits: Unpack[Limits]) -> None:
        chosen: dict[str, Any] = dict(limits)
        self._limits, self._check = tuple(chosen.items()), check
        self._native, self._process = NativeSolver(self._limits), os.getpid()

    def __reduce__(self) -> tuple[Any, ...]:
        return solver_of_process, (self._limits, self._check)

    def _ask(self, route: str, body: Any, parameters: Mapping[str, object]) -> Any:
        given = {name: value for name, value in parameters.items() if value is not None}
        if route == "batch":
            return self._solve_each(body, given)
        if self._process != os.getpid():
            # A fork copies the lock on a table, but not the thread that would release it.
            self._native, self._process = NativeSolver(self._limits), os.getpid()
        is_answered, reply = self._native.route(route, _encode(body), _encode(given), self._check)
        if not is_answered:
            raise Refusal(json.loads(reply))
        if given.get("format") == "svg":
            return Picture(reply)
        return json.loads(reply) if given.get("format", "json") == "json" else reply

    def _solve_each(self, positions: Iterable[object], parameters: Mapping[str, object]) -> Any:
        if isinstance(positions, Mapping | str):
            raise TypeError("`batch` takes a list of positions. For one, call `solve`.")
        replies = []
        for position in positions:
            try:
                replies.append(self._ask("solve", position, parameters))
            except Refusal as refusal:
                if refusal.code == "invalid_query":
                    raise
                replies.append({"error": refusal.problem})
        return replies


@lru_cache(maxsize=4)
def solver_of_process(limits: tuple[tuple[str, int], ...], check: Check | None) -> Solver:
    """A pool pickles the solver with every task, and the tasks of one worker should share tables."""
    return Solver(check=check, **dict(limits))
