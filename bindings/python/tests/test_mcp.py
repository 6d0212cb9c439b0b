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


def test_the_server_over_standard_input_and_output():
    async def session():
        async with Client(COMMAND) as client:
            await the_descriptions_are_short_and_their_examples_run(client)
            await a_game_is_played_with_numbers_that_no_host_rounds(client)
            await a_claim_is_judged(client)
            await a_game_and_a_recipe_have_examples(client)
            await a_refusal_says_how_to_mend_it(client)

    asyncio.run(session())
