"""Exact outcomes, Grundy values and winning moves for Nim-like games.

Each route of the HTTP API is a function. It takes the route's body, and its query parameters as
keywords:

    >>> solve({"game": "nim", "heaps": [5, 4, 3, 4]}, limit=1)["best_move"]["move"]
    {'heap': 0, 'take': 2}

The functions share one `Solver`, which keeps its tables between calls. Make another for other
limits. `nim_solver.types` has the shapes of requests and replies.
"""

from . import types
from ._solver import Refusal, Solver

__all__ = [
    "Refusal",
    "Solver",
    "batch",
    "games",
    "line",
    "moves",
    "play",
    "positions",
    "quotient",
    "review",
    "sequence",
    "solve",
    "strategy",
    "types",
]

_shared = Solver()

batch = _shared.batch
games = _shared.games
line = _shared.line
moves = _shared.moves
play = _shared.play
positions = _shared.positions
quotient = _shared.quotient
review = _shared.review
sequence = _shared.sequence
solve = _shared.solve
strategy = _shared.strategy
