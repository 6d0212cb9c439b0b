import asyncio
import json
import re
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

COMMAND = StdioServerParameters(command=str(Path(sys.executable).with_name("nim-solver-mcp")))
TAKE = {"game": "custom", "play": "normal", "rules": "n - 1; n - 3; n - 4", "heaps": [10]}


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    (block,) = result.content
    assert not result.is_error and len(block.text) < 1500, block.text
    return json.loads(block.text)


async def the_descriptions_are_short_and_their_examples_run(client):
    tools = {tool.name: tool.description for tool in (await client.list_tools()).tools}
    assert set(tools) == {"solve", "play", "strategy", "games"}
    assert len("".join(tools.values()).encode()) < 4000
    assert '"normal"' in tools["solve"] and '"misere"' in tools["solve"]
    positions = [json.loads(it) for it in re.findall(r'\{"(?:game|state)":.*?\}', tools["solve"])]
    positions += [
        {"rules": it} for it in re.findall(r': "(.* for .*)"$', tools["solve"], re.MULTILINE)
    ]
    assert len(positions) == 5
    for position in positions:
        whole = position if "game" in position else TAKE | position
        assert (await ask(client, "solve", position=whole))["outcome"] in "NP"


async def a_game_is_played_with_numbers_that_no_host_rounds(client):
    position = {"game": "nim", "play": "normal", "heaps": [str(10**18), 1]}
    solved = await ask(client, "solve", position=position, explain=True)
    move = solved["best_move"]["move"]
    assert move == {"heap": 0, "take": str(10**18 - 1)} and "nim-sum" in solved["why"]
    played = await ask(client, "play", position=position, move=move)
    assert (played["position"]["heaps"], played["outcome"]) == ([1, 1], "P")


async def a_claim_is_judged(client):
    found = await ask(client, "strategy", position=TAKE, claim="n % 2 == 0")
    assert (found["lost_when"], found["claim"]["counterexample"]) == ("n % 7 in (0, 2)", 4)


async def a_game_and_a_recipe_have_examples(client):
    names = await ask(client, "games")
    assert "hackenbush" in names["games"] and "chomp" in names["recipes"]
    for name in ["hackenbush", "chomp"]:
        example = (await ask(client, "games", name=name))["example"]
        assert (await ask(client, "solve", position=example))["outcome"] == "N"


async def a_refusal_says_how_to_mend_it(client):
    result = await client.call_tool("solve", {"position": TAKE | {"rules": "n / 2"}})
    assert result.is_error and "/rules" in result.content[0].text and "//" in result.content[0].text


async def an_unknown_argument_is_refused(client):
    nim = {"game": "nim", "heaps": [1]}
    for tool, arguments in [
        ("solve", {"position": nim}),
        ("play", {"position": nim, "move": {"heap": 0, "take": 1}}),
        ("strategy", {"position": nim}),
        ("games", {}),
    ]:
        result = await client.call_tool(tool, arguments | {"play": "normal"})
        assert result.is_error and "no argument `play`" in result.content[0].text
    for tool in (await client.list_tools()).tools:
        assert tool.input_schema["additionalProperties"] is False


async def a_long_reply_is_shortened_and_says_how(client):
    async def long(tool, **arguments):
        (block,) = (await client.call_tool(tool, arguments)).content
        assert len(block.text) <= 10_000
        return json.loads(block.text)

    ones = {"game": "nim", "play": "normal", "heaps": [1] * 9001}
    solved = await long("solve", position=ones, limit=10_000)
    kept = len(solved["winning_moves"])
    assert solved["too_long"] == {"winning_moves": f"only the first {kept}"} and kept > 100
    assert solved["winning_move_count"] == 9001
    played = await long("play", position=ones, move={"heap": 0, "take": 1})
    assert (played["too_long"], played["outcome"]) == ({"position": "left out"}, "P")


# The server, with a log of when each solve begins and of what ends it.
LOGGING_SERVER = """
import sys
from nim_solver import _mcp

log, solve = open(sys.argv[1], "w", buffering=1), _mcp.solver.solve

def logged(*arguments, **keywords):
    print("begun", file=log)
    try:
        return solve(*arguments, **keywords)
    finally:
        print(type(sys.exception()).__name__, file=log)

_mcp.solver.solve = logged
_mcp.server.run()
"""


def test_a_cancelled_call_stops(tmp_path):
    log = tmp_path / "log"
    server = StdioServerParameters(command=sys.executable, args=["-c", LOGGING_SERVER, str(log)])
    # Left alone, this ends in a refusal after several seconds.
    slow = TAKE | {"rules": "n - 1; 0 for k in range(9999) if gcd(n, k) < 0", "heaps": [9_999_999]}

    async def logged(count):
        while len(lines := log.read_text().splitlines()) < count:
            await asyncio.sleep(0.01)
        return lines

    async def session():
        async with Client(server) as client:
            call = asyncio.create_task(client.call_tool("solve", {"position": slow}))
            await logged(1)
            call.cancel()
            assert await logged(2) == ["begun", "CancelledError"]
            assert (await ask(client, "solve", position=TAKE))["outcome"] == "N"

    asyncio.run(session())


def test_the_server_over_standard_input_and_output():
    async def session():
        async with Client(COMMAND) as client:
            await the_descriptions_are_short_and_their_examples_run(client)
            await a_game_is_played_with_numbers_that_no_host_rounds(client)
            await a_claim_is_judged(client)
            await a_game_and_a_recipe_have_examples(client)
            await a_refusal_says_how_to_mend_it(client)
            await an_unknown_argument_is_refused(client)
            await a_long_reply_is_shortened_and_says_how(client)

    asyncio.run(session())
