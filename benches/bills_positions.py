"""The positions that bills.py asks about: each game's rules at their widest, with heaps that are
many, or mostly dead, or huge, alone and inside sums."""

import random
from collections.abc import Callable, Iterator
from typing import Any

HUGE = 10**18
MANY = 10_000

Position = dict[str, Any]
Shapes = dict[str, Position]

draw = random.Random(1)


def counts(how_many: int, below: int) -> list[int]:
    return [draw.randrange(1, below) for _ in range(how_many)]


def heaps(field: str = "heaps", dead: int = 0, top: int = HUGE, **rules: object) -> Shapes:
    """`dead` is the largest heap that has no move, and `top` one that can still be valued."""
    lists = {
        "one large": [top],
        "searchable": [24, 17],
        "many different": counts(MANY, min(top, 3000)),
        "many equal": [200] * 1500,
        "many dead and one large": [dead] * MANY + [top],
        "many dead and one small": [dead] * MANY + [dead + 9],
    }
    label = "".join(f", {key} {str(value)[:12]}" for key, value in rules.items())
    return {name + label: {field: sizes, **rules} for name, sizes in lists.items()}


def pair() -> Shapes:
    pairs = {"lopsided": [HUGE, 1], "golden": [HUGE, 1618033988749894848], "valued": [1023, 700]}
    return {name: {"heaps": sizes} for name, sizes in pairs.items()}


def graph(edges: list[list[int]], tokens: list[int]) -> Position:
    return {"edges": edges, "tokens": tokens}


SHAPES: dict[str, Callable[[], Shapes]] = {
    "nim": heaps,
    "circular_nim": lambda: (
        heaps("rows", top=100_000)
        | heaps("circles", top=100_000, max_take=32)
        | {
            "a drawing of pairs": {"circles": ["oo." * 90_000]},
            "a drawing of gaps": {"circles": ["o" * 29 + "." * 270_000]},
            "many drawings": {"circles": ["ooo.o."] * MANY},
        }
    ),
    "twenty_one": lambda: {
        "far": {"target": HUGE},
        "wide": {"target": HUGE, "max_step": HUGE // 1000},
    },
    "poker_nim": lambda: heaps(top=10**13, left_cache=HUGE) | {"small": {"heaps": [8, 7, 5]}},
    "northcott": lambda: {
        "many rows": {
            "rows": [{"blue": blue, "red": HUGE - blue} for blue in counts(MANY, HUGE // 2)],
            "width": HUGE + 1,
        },
        "many blocked": {"board": ["BR" + "." * 20] * MANY + ["B" + "." * 20 + "R"]},
        "small": {"board": ["B......R", ".B....R.", "B...R...", "..B....R"]},
    },
    "subtraction": lambda: (
        heaps(dead=100, takes=list(range(101, 201))) | heaps(takes=[1, 3, 4, 10_000], top=100_000)
    ),
    "octal": lambda: (
        heaps(dead=31, code="0." + "0" * 31 + "3")
        | heaps(top=3000, code="4." + "7" * 32)
        | heaps(dead=2, top=20_000, code="0.007")
    ),
    "kayles": heaps,
    "dawsons_kayles": lambda: {"many dead": {"heaps": [1] * MANY + [HUGE]}},
    "dawsons_chess": lambda: {"one large": {"heaps": [HUGE]}},
    "grundys_game": lambda: heaps(dead=2, top=50_000),
    "staircase_nim": lambda: heaps("steps", top=10**13),
    "wythoff": pair,
    "euclid": pair,
    "fibonacci_nim": lambda: {"large": {"heap": HUGE}, "valued": {"heap": 1023}},
    "sum": lambda: {
        "many codes": {
            "parts": [
                {"game": "octal", "code": f"0.{code:o}", "heaps": [9]}
                for code in counts(9000, 8**8)
            ]
        },
        "many empty parts": {
            "parts": [{"game": "nim", "heaps": []}] * 9000 + [{"game": "kayles", "heaps": [40]}]
        },
    },
    "custom": lambda: (
        heaps(top=2000, rules="n - k*k for k in range(1, isqrt(n) + 1)")
        | heaps(top=300, rules="m for m in range(n); [a, n - a] for a in range(1, n // 2 + 1)")
        | heaps(top=300, rules="n - 1 for k in range(3000) if is_prime(k * k + n) and k > 2900")
        | {
            "wide": {"recipe": "chomp", "heaps": [[7] * 6]},
            "proved": {"recipe": "mock_turtles", "heaps": [HUGE, HUGE // 3]},
            "a clock": {"rules": "(n - k) % 9001 for k in (2, 3) if n > 0", "heaps": [9000, 77]},
            "runs": {"rules": "[n // d] * d for d in divisors(n) if d > 1", "heaps": [99_960]},
            "constants": {
                "rules": "n - k for k in sorted(c)[:2]",
                "constants": {"c": counts(3000, 3000)},
                "heaps": [5000],
            },
        }
    ),
    "graph": lambda: {
        "a path": graph([[n + 1, n] for n in range(MANY)], [MANY]),
        "a path of tokens": graph([[n, n + 1] for n in range(3000)], list(range(3000))),
        "a star": graph([[0, n + 1] for n in range(MANY)], [0] * 1000),
        "complete": graph([[a, b] for a in range(140) for b in range(a)], [139, 100, 50]),
        "cycles": graph([[n // 3, draw.randrange(3000)] for n in range(9, 9000)], [2999, 1500]),
    },
    "hackenbush": lambda: {
        "a path": {"edges": [[n, n + 1] for n in range(MANY)], "ground": 0},
        "a bush": {"edges": [[draw.randrange(n), n] for n in range(1, MANY)], "ground": 0},
        "a ring": {"edges": [[n, (n + 1) % 1500] for n in range(1500)], "ground": 0},
        "complete": {"edges": [[a, b] for a in range(7) for b in range(a)], "ground": 0},
    },
}


def scattered(edges: list[list[int]]) -> list[list[int]]:
    """The same graph in no order, so that each step misses the caches. Node 0 keeps its name."""
    names = [0, *draw.sample(range(1, len(edges) + 1), len(edges))]
    return draw.sample([[names[a], names[b]] for a, b in edges], len(edges))


def largest() -> Iterator[tuple[str, str, object]]:
    """The name, target and body of requests that outgrow the processor's caches."""
    page = "limit=10000&positions=false"
    deep = [[max(n - draw.randint(1, 20), 0), n] for n in range(1, 450_000)]
    bush = [[draw.randrange(n), n] for n in range(1, 225_000)]
    meshed = bush + [[draw.randrange(225_000), draw.randrange(225_000)] for _ in range(225_001)]
    for name, edges in [("a deep tree", deep), ("a mesh", meshed)]:
        picture = {"game": "hackenbush", "edges": scattered(edges), "ground": 0}
        yield f"largest hackenbush, {name}", f"/v1/moves?{page}", picture
    ring = graph(scattered([[n, (n + 1) % 480_000] for n in range(480_000)]), [0])
    for play in ["normal", "misere"]:
        position = {"game": "graph", "play": play, **ring}
        yield f"largest {play} graph, a ring", f"/v1/line?{page}&offset={HUGE}", position
    wide = {"game": "custom", "state": "h", "rules": "(h[0] - 1,) + h[1:]"}
    batch = [wide | {"heaps": [[4000, *counts(999, HUGE)]]} for _ in range(60)]
    yield "largest custom, 1,000 large counts", "/v1/batch?limit=1&positions=false", batch


def in_sums(position: Position, depth: int) -> Position:
    for _ in range(depth):
        position = {"game": "sum", "parts": [position]}
    return position


def positions(catalogue: dict[str, Any]) -> Iterator[tuple[str, Position]]:
    for game, listing in catalogue.items():
        forms = [(name, {"game": game, **fields}) for name, fields in SHAPES[game]().items()]
        forms += [(f"{name}, 9 sums deep", in_sums(form, 9)) for name, form in forms[::2]]
        example = {key: value for key, value in listing["example"].items() if key != "play"}
        forms.append(("a sum of 9,000 examples", {"game": "sum", "parts": [example] * 9000}))
        for name, position in forms:
            for play in listing["plays"]:
                yield f"{play} {game}, {name}", position | {"play": play}
