from collections.abc import Callable, Sequence
from typing import Self

class NativeSolver:
    def __new__(cls, changes: Sequence[tuple[str, int]]) -> Self: ...
    def route(
        self, name: str, body: str, parameters: str, check: Callable[[], object] | None
    ) -> tuple[bool, str]: ...
