"""A few routes as tools for an AI assistant. Replies are short, since the assistant reads all."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from anyio.from_thread import check_cancelled
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations

import nim_solver

MAX_REPLY_CHARACTERS = 10_000


class StrictServer(MCPServer):
    """Refuses unknown arguments. The SDK drops them, and a dropped `play` changes who wins."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for each in tools:
            each.input_schema["additionalProperties"] = False
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for each in await self.list_tools():
            known = each.input_schema["properties"]
            if each.name == name and (unknown := [key for key in arguments if key not in known]):
                where = " `play` and the other fields of a game go inside `position`."
                raise ToolError(
                    f"`{name}` has no argument `{unknown[0]:.100}`. It takes {', '.join(known)}."
                    + where * ("position" in known)
                )
        return await super().call_tool(name, arguments, context)


server = StrictServer("nim-solver", version=version("nim-solver"), log_level="WARNING")
HINTS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
tool = server.tool(annotations=HINTS, structured_output=False)

# The SDK runs each tool on a thread, which has to notice by itself that its call was cancelled.
solver = nim_solver.Solver(check=check_cancelled)

SOLVE = """Solves a Nim-like game exactly. outcome: N, the player to move wins; P, loses; D, draw.
position is {"game", "play", ...fields}. Always set play: "normal" (who cannot move loses: the \
last token wins) or "misere" (the last move loses). Indices start at 0. Write numbers past 2^53 \
as strings.
{"game":"nim","play":"normal","heaps":[3,4,5]}. Call `games` for the others.
Any other game is "custom": a rule is a Python expression, or the inside of a list \
comprehension, for what one move may LEAVE of one heap n. Separate rules with ";". A result with \
a negative number is no move.
{"game":"custom","play":"normal","heaps":[100,37],"rules":"n - 1; n - 3; n // 2 if n > 0"}
Take a square: "n - k*k for k in range(1, isqrt(n) + 1)"
[a, b] leaves independent heaps: "[a, n - a] for a in range(1, n)"
(a, b) is ONE heap of linked counts, named by state: {"state":"n, last","heaps":[[21,0]],\
"rules":"(n - k, k) for k in (1, 2, 3) if k != last"}. With "state":"h", h is the whole tuple.
"constants":{"S":[1,4]} names numbers and lists. There are whole numbers, tuples, lists, slices, \
range len min max sum abs any all sorted enumerate zip gcd isqrt product combinations divisors \
is_prime digits xor; no / or ^, strings or def."""


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except nim_solver.Refusal as refusal:
        reason = f" Why there is no proof: {refusal.why_no_proof}" if refusal.why_no_proof else ""
        raise ToolError(f"{refusal.code}: {refusal}{reason}") from refusal


def only(reply: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: reply[key] for key in keys if key in reply}


def compact(reply: object) -> str:
    return json.dumps(reply, separators=(",", ":"), ensure_ascii=False)


def fitted(reply: dict[str, Any]) -> str:
    """The reply as JSON. If that is too long, its longest fields give way, and `too_long` says so.

    The list of winning moves is halved. Any other field is left out whole, since a part of a
    position or of a program would be wrong.
    """
    changes: dict[str, str] = {}
    while len(text := compact(reply)) > MAX_REPLY_CHARACTERS:
        key = max(reply, key=lambda key: len(compact(reply[key])))
        if key == "winning_moves" and (kept := len(reply[key]) // 2):
            reply[key], changes[key] = reply[key][:kept], f"only the first {kept}"
        else:
            del reply[key]
            changes[key] = "left out"
        reply["too_long"] = changes
    return text


def brief(analysis: Mapping[str, Any]) -> dict[str, Any]:
    short = only(analysis, "summary", "outcome", "grundy", "remoteness", "winning_move_count")
    if analysis["best_move"]:
        short["best_move"] = only(analysis["best_move"], "move", "text")
    if analysis["winning_moves"]:
        short["winning_moves"] = [entry["move"] for entry in analysis["winning_moves"]]
    if "explanation" in analysis:
        short["why"] = " ".join(analysis["explanation"]["sentences"])
    return short


@server.tool(description=SOLVE, annotations=HINTS, structured_output=False)
def solve(position: dict[str, Any], limit: int = 3, explain: bool = False) -> str:
    with refusals():
        reply = solver.solve(position, limit=limit, explain=explain, positions=False, big="string")
    return fitted(brief(reply))


@tool
def play(position: dict[str, Any], move: dict[str, Any]) -> str:
    """Checks a move, shaped like best_move.move, and makes it. Gives the new position, solved."""
    with refusals():
        reply = solver.play(
            {"position": position, "move": move}, limit=0, positions=False, big="string"
        )
    played, analysis = only(reply["played"], "text", "wins", "draws"), reply["analysis"]
    return fitted({"played": played, "position": analysis["position"], **brief(analysis)})


@tool
def strategy(position: dict[str, Any], claim: str = "", python: bool = False) -> str:
    """Proves who wins from EVERY single heap of the position's game (custom, nim, subtraction,
    octal, twenty_one, wythoff, circular_nim, poker_nim, northcott, fibonacci_nim), as a formula if
    there is one. claim is a condition said to hold of exactly the lost heaps, such as "n % 4 == 0",
    or one about values, such as "grundy == n % 4": it is proved, or gets its smallest
    counterexample. python adds a program that tells the lost heaps."""
    with refusals():
        reply = solver.strategy({"position": position, "claim": claim}, big="string")
    short = only(reply, "summary", "play", "state", "claim")
    lost, value = reply["lost"], reply["value"]
    short["lost_when"], short["value"] = lost and lost["formula"], value and value["formula"]
    if python and lost:
        short["python"] = lost["python"]
    return fitted(short)


@tool
def games(name: str = "") -> str:
    """Lists the built-in games, and the recipes of custom. With a name, gives that one's rules,
    fields and an example."""
    catalogue = solver.games()
    details: dict[str, object] = {}
    for game in catalogue["games"]:
        fields = {field["name"]: field["description"] for field in game["fields"]}
        details[game["game"]] = only(game, "rules", "default_play", "example") | {"fields": fields}
    names = {"games": list(details), "recipes": [recipe["name"] for recipe in catalogue["recipes"]]}
    for recipe in catalogue["recipes"]:
        example = {"game": "custom", "recipe": recipe["name"], "heaps": recipe["heaps"]}
        rules = only(recipe, "description", "state", "rules", "valid", "coins", "constants")
        details.setdefault(recipe["name"], rules | {"example": example})
    if name and name not in details:
        raise ToolError(f"There is no such game or recipe. There are: {compact(names)}")
    return compact(details[name] if name else names)
