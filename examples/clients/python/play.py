"""Plays a game of Nim to the end, with the solver's best move for both sides."""

import sys
from typing import TypeVar, assert_type

from generated import Client
from generated.api.solver import play, solve
from generated.models import NimPosition, PlayRequest, Problem

Reply = TypeVar("Reply")


def checked(reply: Reply | Problem | None) -> Reply:
    """The reply, unless the service refused the request."""
    if reply is None or isinstance(reply, Problem):
        sys.exit(reply.detail if reply else "The reply is not in the spec.")
    return reply


def main(address: str = "http://127.0.0.1:8080") -> None:
    client = Client(address)
    start = NimPosition(game="nim", heaps=[5, 4, 3, 4])
    analysis = checked(solve.sync(client=client, body=start))
    player = 1
    print(analysis.summary)
    while analysis.best_move:
        request = PlayRequest(position=analysis.position, move=analysis.best_move.move)
        reply = checked(play.sync(client=client, body=request))
        analysis = reply.analysis
        position = analysis.position
        # Checking `game` narrows a position to that game's fields.
        assert position.game == "nim"
        assert_type(position, NimPosition)
        heaps = " ".join(map(str, position.heaps))
        print(f"Player {player}: {reply.played.text} Now heaps {heaps}.")
        player = 3 - player
    print(f"Player {player if analysis.outcome == 'N' else 3 - player} wins.")


if __name__ == "__main__":
    main(*sys.argv[1:])
