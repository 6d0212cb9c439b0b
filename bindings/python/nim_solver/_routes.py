"""A method for each route. generate.py writes this file from the OpenAPI spec."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Literal, cast, overload

from . import types as t

# Any mapping, so that tuples and numpy's numbers pass. The solver checks it.
Body = Mapping[str, object]


def merged(fields: Body | None, keywords: Body) -> Body:
    return {**(fields or {}), **{name: it for name, it in keywords.items() if it is not None}}


class Routes(ABC):
    @abstractmethod
    def _ask(self, route: str, body: Any, parameters: Body) -> Any: ...

    @overload
    def solve(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.Analysis: ...
    @overload
    def solve(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def solve(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Find who wins, and every winning move. Gives the position's outcome and Grundy value, the
        best move, and a page of the winning moves with their exact count. In a lost position,
        `best_move` is a move to carry on with."""
        return self._ask(
            "solve",
            body,
            {
                "limit": limit,
                "offset": offset,
                "positions": positions,
                "explain": explain,
                "skill": skill,
                "seed": seed,
                "count_from": count_from,
                "big": big,
                "format": format,
            },
        )

    @overload
    def moves(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.MoveList: ...
    @overload
    def moves(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def moves(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Value every legal move. Gives a page of the legal moves, those that win first and then
        those that draw, each with the value of the position that it leaves. To read on, send the
        reply's `next_offset` as `offset`."""
        return self._ask(
            "moves",
            body,
            {
                "limit": limit,
                "offset": offset,
                "positions": positions,
                "explain": explain,
                "skill": skill,
                "seed": seed,
                "count_from": count_from,
                "big": big,
                "format": format,
            },
        )

    @overload
    def play(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.Played: ...
    @overload
    def play(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def play(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Check a move and make it. Refuses an illegal move with `illegal_move`. Otherwise it says
        whether the move wins, and analyses the position after it. The service keeps no games: to
        play on, send the reply's `analysis.position` with the next move, such as
        `analysis.best_move.move`."""
        return self._ask(
            "play",
            body,
            {
                "limit": limit,
                "offset": offset,
                "positions": positions,
                "explain": explain,
                "skill": skill,
                "seed": seed,
                "count_from": count_from,
                "big": big,
                "format": format,
            },
        )

    @overload
    def line(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.Line: ...
    @overload
    def line(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def line(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Follow best play by both sides. Gives the best move, the best answer to it, and so on, to
        the end of the game or of the page."""
        return self._ask(
            "line",
            body,
            {
                "limit": limit,
                "offset": offset,
                "positions": positions,
                "explain": explain,
                "skill": skill,
                "seed": seed,
                "count_from": count_from,
                "big": big,
                "format": format,
            },
        )

    @overload
    def review(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.Review: ...
    @overload
    def review(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def review(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Judge each move of a game. Plays `moves` from `position`, and says of each whether it
        threw a win or a draw away, and what was better. It also analyses the last position. An
        illegal move is refused with its pointer, such as `/moves/3`. `limit` and `offset` page the
        analysis: every move is always listed."""
        return self._ask(
            "review",
            body,
            {
                "limit": limit,
                "offset": offset,
                "positions": positions,
                "explain": explain,
                "skill": skill,
                "seed": seed,
                "count_from": count_from,
                "big": big,
                "format": format,
            },
        )

    @overload
    def positions(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.PositionList: ...
    @overload
    def positions(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text", "csv", "svg"],
    ) -> str: ...
    def positions(
        self,
        body: Body,
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Find fair starts, puzzles and tables. Any count in `position` may be a range. Gives the
        positions in those ranges that pass `where`: in order and counted or, with a `seed`, up to
        `limit` different draws. Combinations that are no position are skipped. `format=csv` gives
        every row, unless there is a `limit` or a `seed`. `format=svg` draws them, for a position
        with exactly two ranges."""
        return self._ask(
            "positions",
            body,
            {
                "limit": limit,
                "offset": offset,
                "positions": positions,
                "explain": explain,
                "skill": skill,
                "seed": seed,
                "count_from": count_from,
                "big": big,
                "format": format,
            },
        )

    @overload
    def strategy(
        self,
        body: Body,
        /,
        *,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.Strategy: ...
    @overload
    def strategy(
        self,
        body: Body,
        /,
        *,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def strategy(
        self,
        body: Body,
        /,
        *,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Find a game's winning rule, and check yours. Gives who wins from every heap, proved: as a
        sentence, a formula, a Python program and an automaton. A `claim` is proved or gets a
        smallest counterexample, unless no automaton can follow it. It may be about the lost heaps,
        or about `grundy`. The route takes `custom`, `nim`, `circular_nim`, `poker_nim`,
        `northcott`, `twenty_one`, `subtraction`, `wythoff`, `fibonacci_nim`, and `octal` with its
        presets."""
        return self._ask("strategy", body, {"big": big, "format": format})

    def batch(
        self,
        body: Iterable[Body],
        /,
        *,
        limit: int | None = None,
        offset: int | None = None,
        positions: bool | None = None,
        explain: bool | None = None,
        skill: float | None = None,
        seed: str | None = None,
        count_from: int | None = None,
        big: Literal["number", "string"] | None = None,
    ) -> list[t.BatchItem]:
        """Solve many positions. Gives what `/v1/solve` gives for each position, in order. A
        position that is refused gets an `error` in its place and spoils nothing else. All share one
        `request_work` budget.  The body may also be JSON Lines, with a position on each line. The
        reply is then `application/x-ndjson`, with a `BatchItem` on each line."""
        return cast(
            "list[t.BatchItem]",
            self._ask(
                "batch",
                body,
                {
                    "limit": limit,
                    "offset": offset,
                    "positions": positions,
                    "explain": explain,
                    "skill": skill,
                    "seed": seed,
                    "count_from": count_from,
                    "big": big,
                },
            ),
        )

    @overload
    def sequence(
        self,
        fields: Body | None = None,
        /,
        *,
        game: Literal[
            "nim",
            "circular_nim",
            "twenty_one",
            "subtraction",
            "octal",
            "kayles",
            "dawsons_kayles",
            "dawsons_chess",
            "grundys_game",
            "custom",
        ]
        | None = None,
        play: t.Play | None = None,
        code: str | None = None,
        coins: bool | None = None,
        constants: dict[str, t.CustomConstant] | None = None,
        max_step: int | None = None,
        max_take: int | None = None,
        min_take: int | None = None,
        passes: bool | None = None,
        recipe: Literal[
            "subtract_a_square",
            "take_a_prime",
            "take_a_power_of_two",
            "take_a_digit",
            "take_a_divisor",
            "take_a_coprime",
            "leave_a_divisor",
            "at_most_half",
            "at_least_half",
            "one_two_or_half",
            "laskers_nim",
            "split_in_three",
            "nimble",
            "turning_turtles",
            "mock_turtles",
            "ruler",
            "never_the_same_step",
            "wythoff",
            "corner_the_king",
            "corner_the_knight",
            "greedy_nim",
            "moores_nim",
            "circular_stacks",
            "silver_dollar",
            "welter",
            "chomp",
            "nim_with_a_pass",
            "never_the_same_amount",
            "fibonacci_heaps",
            "left_and_right",
            "not_all_at_first",
        ]
        | None = None,
        rules: str | None = None,
        shared: dict[str, int] | None = None,
        state: str | None = None,
        takes: Iterable[int] | None = None,
        valid: str | None = None,
        from_: int | None = None,
        count: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.SequenceReply: ...
    @overload
    def sequence(
        self,
        fields: Body | None = None,
        /,
        *,
        game: Literal[
            "nim",
            "circular_nim",
            "twenty_one",
            "subtraction",
            "octal",
            "kayles",
            "dawsons_kayles",
            "dawsons_chess",
            "grundys_game",
            "custom",
        ]
        | None = None,
        play: t.Play | None = None,
        code: str | None = None,
        coins: bool | None = None,
        constants: dict[str, t.CustomConstant] | None = None,
        max_step: int | None = None,
        max_take: int | None = None,
        min_take: int | None = None,
        passes: bool | None = None,
        recipe: Literal[
            "subtract_a_square",
            "take_a_prime",
            "take_a_power_of_two",
            "take_a_digit",
            "take_a_divisor",
            "take_a_coprime",
            "leave_a_divisor",
            "at_most_half",
            "at_least_half",
            "one_two_or_half",
            "laskers_nim",
            "split_in_three",
            "nimble",
            "turning_turtles",
            "mock_turtles",
            "ruler",
            "never_the_same_step",
            "wythoff",
            "corner_the_king",
            "corner_the_knight",
            "greedy_nim",
            "moores_nim",
            "circular_stacks",
            "silver_dollar",
            "welter",
            "chomp",
            "nim_with_a_pass",
            "never_the_same_amount",
            "fibonacci_heaps",
            "left_and_right",
            "not_all_at_first",
        ]
        | None = None,
        rules: str | None = None,
        shared: dict[str, int] | None = None,
        state: str | None = None,
        takes: Iterable[int] | None = None,
        valid: str | None = None,
        from_: int | None = None,
        count: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text", "csv"],
    ) -> str: ...
    def sequence(
        self,
        fields: Body | None = None,
        /,
        *,
        game: Literal[
            "nim",
            "circular_nim",
            "twenty_one",
            "subtraction",
            "octal",
            "kayles",
            "dawsons_kayles",
            "dawsons_chess",
            "grundys_game",
            "custom",
        ]
        | None = None,
        play: t.Play | None = None,
        code: str | None = None,
        coins: bool | None = None,
        constants: dict[str, t.CustomConstant] | None = None,
        max_step: int | None = None,
        max_take: int | None = None,
        min_take: int | None = None,
        passes: bool | None = None,
        recipe: Literal[
            "subtract_a_square",
            "take_a_prime",
            "take_a_power_of_two",
            "take_a_digit",
            "take_a_divisor",
            "take_a_coprime",
            "leave_a_divisor",
            "at_most_half",
            "at_least_half",
            "one_two_or_half",
            "laskers_nim",
            "split_in_three",
            "nimble",
            "turning_turtles",
            "mock_turtles",
            "ruler",
            "never_the_same_step",
            "wythoff",
            "corner_the_king",
            "corner_the_knight",
            "greedy_nim",
            "moores_nim",
            "circular_stacks",
            "silver_dollar",
            "welter",
            "chomp",
            "nim_with_a_pass",
            "never_the_same_amount",
            "fibonacci_heaps",
            "left_and_right",
            "not_all_at_first",
        ]
        | None = None,
        rules: str | None = None,
        shared: dict[str, int] | None = None,
        state: str | None = None,
        takes: Iterable[int] | None = None,
        valid: str | None = None,
        from_: int | None = None,
        count: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """List the values of single heaps. Gives the Grundy values of heaps of `from`, `from` + 1
        and so on, and the period if it is proved. Choose a `game` and fill in that game's rules
        only, as in `/v1/sequence?game=octal&code=0.77`."""
        return self._ask(
            "sequence",
            None,
            merged(
                fields,
                {
                    "game": game,
                    "play": play,
                    "code": code,
                    "coins": coins,
                    "constants": constants,
                    "max_step": max_step,
                    "max_take": max_take,
                    "min_take": min_take,
                    "passes": passes,
                    "recipe": recipe,
                    "rules": rules,
                    "shared": shared,
                    "state": state,
                    "takes": takes,
                    "valid": valid,
                    "from": from_,
                    "count": count,
                    "big": big,
                    "format": format,
                },
            ),
        )

    @overload
    def quotient(
        self,
        fields: Body | None = None,
        /,
        *,
        game: Literal[
            "nim",
            "circular_nim",
            "twenty_one",
            "subtraction",
            "octal",
            "kayles",
            "dawsons_kayles",
            "dawsons_chess",
            "grundys_game",
            "custom",
        ]
        | None = None,
        play: t.Play | None = None,
        code: str | None = None,
        coins: bool | None = None,
        constants: dict[str, t.CustomConstant] | None = None,
        max_step: int | None = None,
        max_take: int | None = None,
        min_take: int | None = None,
        passes: bool | None = None,
        recipe: Literal[
            "subtract_a_square",
            "take_a_prime",
            "take_a_power_of_two",
            "take_a_digit",
            "take_a_divisor",
            "take_a_coprime",
            "leave_a_divisor",
            "at_most_half",
            "at_least_half",
            "one_two_or_half",
            "laskers_nim",
            "split_in_three",
            "nimble",
            "turning_turtles",
            "mock_turtles",
            "ruler",
            "never_the_same_step",
            "wythoff",
            "corner_the_king",
            "corner_the_knight",
            "greedy_nim",
            "moores_nim",
            "circular_stacks",
            "silver_dollar",
            "welter",
            "chomp",
            "nim_with_a_pass",
            "never_the_same_amount",
            "fibonacci_heaps",
            "left_and_right",
            "not_all_at_first",
        ]
        | None = None,
        rules: str | None = None,
        shared: dict[str, int] | None = None,
        state: str | None = None,
        takes: Iterable[int] | None = None,
        valid: str | None = None,
        heap: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["json"] | None = None,
    ) -> t.QuotientReply: ...
    @overload
    def quotient(
        self,
        fields: Body | None = None,
        /,
        *,
        game: Literal[
            "nim",
            "circular_nim",
            "twenty_one",
            "subtraction",
            "octal",
            "kayles",
            "dawsons_kayles",
            "dawsons_chess",
            "grundys_game",
            "custom",
        ]
        | None = None,
        play: t.Play | None = None,
        code: str | None = None,
        coins: bool | None = None,
        constants: dict[str, t.CustomConstant] | None = None,
        max_step: int | None = None,
        max_take: int | None = None,
        min_take: int | None = None,
        passes: bool | None = None,
        recipe: Literal[
            "subtract_a_square",
            "take_a_prime",
            "take_a_power_of_two",
            "take_a_digit",
            "take_a_divisor",
            "take_a_coprime",
            "leave_a_divisor",
            "at_most_half",
            "at_least_half",
            "one_two_or_half",
            "laskers_nim",
            "split_in_three",
            "nimble",
            "turning_turtles",
            "mock_turtles",
            "ruler",
            "never_the_same_step",
            "wythoff",
            "corner_the_king",
            "corner_the_knight",
            "greedy_nim",
            "moores_nim",
            "circular_stacks",
            "silver_dollar",
            "welter",
            "chomp",
            "nim_with_a_pass",
            "never_the_same_amount",
            "fibonacci_heaps",
            "left_and_right",
            "not_all_at_first",
        ]
        | None = None,
        rules: str | None = None,
        shared: dict[str, int] | None = None,
        state: str | None = None,
        takes: Iterable[int] | None = None,
        valid: str | None = None,
        heap: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: Literal["text"],
    ) -> str: ...
    def quotient(
        self,
        fields: Body | None = None,
        /,
        *,
        game: Literal[
            "nim",
            "circular_nim",
            "twenty_one",
            "subtraction",
            "octal",
            "kayles",
            "dawsons_kayles",
            "dawsons_chess",
            "grundys_game",
            "custom",
        ]
        | None = None,
        play: t.Play | None = None,
        code: str | None = None,
        coins: bool | None = None,
        constants: dict[str, t.CustomConstant] | None = None,
        max_step: int | None = None,
        max_take: int | None = None,
        min_take: int | None = None,
        passes: bool | None = None,
        recipe: Literal[
            "subtract_a_square",
            "take_a_prime",
            "take_a_power_of_two",
            "take_a_digit",
            "take_a_divisor",
            "take_a_coprime",
            "leave_a_divisor",
            "at_most_half",
            "at_least_half",
            "one_two_or_half",
            "laskers_nim",
            "split_in_three",
            "nimble",
            "turning_turtles",
            "mock_turtles",
            "ruler",
            "never_the_same_step",
            "wythoff",
            "corner_the_king",
            "corner_the_knight",
            "greedy_nim",
            "moores_nim",
            "circular_stacks",
            "silver_dollar",
            "welter",
            "chomp",
            "nim_with_a_pass",
            "never_the_same_amount",
            "fibonacci_heaps",
            "left_and_right",
            "not_all_at_first",
        ]
        | None = None,
        rules: str | None = None,
        shared: dict[str, int] | None = None,
        state: str | None = None,
        takes: Iterable[int] | None = None,
        valid: str | None = None,
        heap: int | None = None,
        big: Literal["number", "string"] | None = None,
        format: str | None = None,
    ) -> Any:
        """Write out a misère quotient. Gives the classes of positions that can stand for each other
        in misère play, as generators and relations, with the class of each heap and what is proved
        for all sizes. Choose a `game` and fill in that game's rules only, as in
        `/v1/quotient?game=octal&code=0.123`."""
        return self._ask(
            "quotient",
            None,
            merged(
                fields,
                {
                    "game": game,
                    "play": play,
                    "code": code,
                    "coins": coins,
                    "constants": constants,
                    "max_step": max_step,
                    "max_take": max_take,
                    "min_take": min_take,
                    "passes": passes,
                    "recipe": recipe,
                    "rules": rules,
                    "shared": shared,
                    "state": state,
                    "takes": takes,
                    "valid": valid,
                    "heap": heap,
                    "big": big,
                    "format": format,
                },
            ),
        )

    def games(self, /, *, big: Literal["number", "string"] | None = None) -> t.Catalogue:
        """List the games and the limits. Gives each game's rules, fields and an example position,
        and the limits of this instance."""
        return cast("t.Catalogue", self._ask("games", None, {"big": big}))
