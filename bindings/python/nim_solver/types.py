"""The shapes of requests and replies. generate.py writes this file from the OpenAPI spec."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class AddMove(TypedDict):
    """Add to the total. This is a move of `twenty_one`."""

    add: "int"


class Analysis(TypedDict):
    """A solved position."""

    position: "Position"
    outcome: "Outcome"
    winner: NotRequired["Side"]
    grundy: "int | None"
    normal_grundy: "int | None"
    game_over: "bool"
    remoteness: "int | None"
    summary: "str"
    best_move: "Entry | None"
    chosen_move: NotRequired["Entry | None"]
    winning_moves: "list[Entry]"
    winning_move_count: "int"
    next_offset: "int | None"
    explanation: NotRequired["Explanation"]


class BatchError(TypedDict):
    """An item of a batch that has no answer."""

    error: "Problem"


class Catalogue(TypedDict):
    """The games that the service knows, and its limits."""

    games: "list[GameListing]"
    recipes: "list[Recipe]"
    limits: "list[Limit]"


class CircleMove(TypedDict):
    """Take adjacent tokens from a circle. This is a move of `circular_nim`."""

    circle: "int"
    start: "int"
    take: "int"


class CircularNimPosition(TypedDict):
    """Circular Nim. Take 1 to `max_take` adjacent tokens from one circle or row. Tokens with a gap
    between them are not adjacent. Its moves have the form `CircleMove` or `RowMove`."""

    game: "Literal['circular_nim']"
    play: NotRequired["Play"]
    circles: NotRequired["list[Circle]"]
    rows: NotRequired["list[int]"]
    max_take: NotRequired["int"]


class ClaimVerdict(TypedDict):
    """Whether a condition holds of exactly the lost heaps or, if it names `grundy`, of every
    heap."""

    holds: "bool | None"
    counterexample: "CustomHeap | None"
    summary: "str"


class Column(TypedDict):
    """One binary column of a nim-sum."""

    place: "int"
    ones: "int"
    odd: "bool"


class CustomMove(TypedDict):
    """Replace one heap with what a rule gives for it. This is a move of `custom`."""

    heap: "int"
    leave: "list[CustomHeap]"
    shared: NotRequired["dict[str, int]"]


class CustomPosition(TypedDict):
    """Rules of your own. Replace one heap with what one of the `rules` gives for it. Its moves have
    the form `CustomMove`."""

    game: "Literal['custom']"
    play: NotRequired["Play"]
    heaps: "list[CustomHeap]"
    state: NotRequired["str"]
    rules: NotRequired["str"]
    constants: NotRequired["dict[str, CustomConstant]"]
    shared: NotRequired["dict[str, int]"]
    valid: NotRequired["str"]
    coins: NotRequired["bool"]
    passes: NotRequired["bool"]
    recipe: NotRequired[
        "Literal['subtract_a_square', 'take_a_prime', 'take_a_power_of_two', 'take_a_digit', 'take_a_divisor', 'take_a_coprime', 'leave_a_divisor', 'at_most_half', 'at_least_half', 'one_two_or_half', 'laskers_nim', 'split_in_three', 'nimble', 'turning_turtles', 'mock_turtles', 'ruler', 'never_the_same_step', 'wythoff', 'corner_the_king', 'corner_the_knight', 'greedy_nim', 'moores_nim', 'circular_stacks', 'silver_dollar', 'welter', 'chomp', 'nim_with_a_pass', 'never_the_same_amount', 'fibonacci_heaps', 'left_and_right', 'not_all_at_first']"
    ]


class DawsonsChessPosition(TypedDict):
    """Dawson's Chess. Remove one token from a row, together with any neighbours it has: the octal
    game 0.137. Its moves have the form `OctalMove`."""

    game: "Literal['dawsons_chess']"
    play: NotRequired["Play"]
    heaps: "list[int]"


class DawsonsKaylesPosition(TypedDict):
    """Dawson's Kayles. Knock down two adjacent pins anywhere in one row: the octal game 0.07. Its
    moves have the form `OctalMove`."""

    game: "Literal['dawsons_kayles']"
    play: NotRequired["Play"]
    heaps: "list[int]"


class DigitAutomaton(TypedDict):
    """A finite automaton that reads some numbers side by side, one digit at a time: the highest
    digit of each track in turn, then the next of each, and so on. Leading zeros change nothing."""

    digits: "NumberSystem"
    tracks: "list[str]"
    states: "int"
    start: "int"
    transitions: "list[list[int]]"
    accepting: "list[int]"


class EdgeMove(TypedDict):
    """Cut one edge. This is a move of `hackenbush`."""

    edge: "int"


class Entry(TypedDict):
    """A move and what comes of it."""

    move: "Move"
    wins: "bool"
    draws: NotRequired["bool"]
    text: "str"
    reversible: NotRequired["bool"]
    say: NotRequired["int"]
    position: NotRequired["Position"]


class EuclidPosition(TypedDict):
    """Euclid's game. Take a multiple of the smaller heap from the larger. The game is over when a
    heap is empty. Its moves have the form `HeapTakeMove`."""

    game: "Literal['euclid']"
    play: NotRequired["Play"]
    heaps: "list[int]"


class Explanation(TypedDict):
    """Why an answer holds."""

    method: "Method"
    sentences: "list[str]"
    parts: "list[ValuedPart]"
    parts_omitted: "int"
    nim_sum: "NimSumColumns | None"
    misere: "MisereRule | None"
    safe_numbers: "list[int] | None"


class FibonacciNimPosition(TypedDict):
    """Fibonacci Nim. Take 1 to `max_take` tokens from the heap. The next player may take up to
    double what you took. The first move may not take the whole heap. Its moves have the form
    `TakeMove`."""

    game: "Literal['fibonacci_nim']"
    play: NotRequired["Play"]
    heap: "int"
    max_take: NotRequired["int"]


class FieldListing(TypedDict):
    """One field of a position."""

    name: "str"
    description: "str"
    required: "bool"
    list: "bool"
    default: NotRequired["Any"]


class FoundPosition(TypedDict):
    """A position that was found, and its results."""

    position: "Position"
    outcome: "Outcome"
    grundy: "int | None"
    winning_move_count: "int"
    remoteness: "int | None"


class GameListing(TypedDict):
    """One game."""

    game: "str"
    title: "str"
    rules: "str"
    default_play: "Play"
    plays: "list[Play]"
    fields: "list[FieldListing]"
    sequence_fields: "list[str] | None"
    limits: "list[Limit]"
    example: "Position"


class GraphPosition(TypedDict):
    """Game on a graph. Move one token along one edge. Tokens may share a node. If the edges make a
    cycle, the game may be a draw. Its moves have the form `TokenMove`."""

    game: "Literal['graph']"
    play: NotRequired["Play"]
    edges: "list[list[GraphNode]]"
    tokens: "list[GraphNode]"


class GrundysGamePosition(TypedDict):
    """Grundy's game. Split one heap into two heaps of different sizes. Its moves have the form
    `SplitMove`."""

    game: "Literal['grundys_game']"
    play: NotRequired["Play"]
    heaps: "list[int]"


class HackenbushPosition(TypedDict):
    """Green Hackenbush. Cut one edge. Every edge that then no longer reaches the ground falls away.
    Its moves have the form `EdgeMove`."""

    game: "Literal['hackenbush']"
    play: NotRequired["Play"]
    edges: "list[list[GraphNode]]"
    ground: "Ground"


class Health(TypedDict):
    """The service is up."""

    status: "Literal['ok']"


class HeapAddMove(TypedDict):
    """Add beans from the mover's cache to a heap. This is a move of `poker_nim`."""

    heap: "int"
    add: "int"


class HeapTakeMove(TypedDict):
    """Take tokens from one heap. This is a move of `nim`, `poker_nim`, `subtraction` and
    `euclid`."""

    heap: "int"
    take: "int"


class KaylesPosition(TypedDict):
    """Kayles. Knock down one pin, or two adjacent pins, anywhere in one row: the octal game 0.77.
    Its moves have the form `OctalMove`."""

    game: "Literal['kayles']"
    play: NotRequired["Play"]
    heaps: "list[int]"


class Limit(TypedDict):
    """One named bound, as the catalogue lists it and a refusal cites it."""

    name: "str"
    value: "int"
    description: "str"


class Line(TypedDict):
    """Best play by both sides."""

    position: "Position"
    line: "list[Entry]"
    complete: "bool"
    repeats: NotRequired["bool"]
    next_offset: "int | None"
    explanation: NotRequired["Explanation"]


class MisereRule(TypedDict):
    """The case of a misère rule that applies."""

    family: "str"
    correction: "int"


class MoveList(TypedDict):
    """A page of a position's legal moves."""

    position: "Position"
    moves: "list[ValuedEntry]"
    move_count: "int"
    winning_move_count: "int"
    next_offset: "int | None"
    explanation: NotRequired["Explanation"]


class NimPosition(TypedDict):
    """Nim. Take any number of tokens from one heap. Its moves have the form `HeapTakeMove`."""

    game: "Literal['nim']"
    play: NotRequired["Play"]
    heaps: "list[int]"
    min_take: NotRequired["int"]
    max_take: NotRequired["int"]


class NimSumColumns(TypedDict):
    """A nim-sum, column by column."""

    value: "int"
    binary: "str"
    columns: "list[Column]"


class NorthcottPosition(TypedDict):
    """Northcott's game. Slide one of your checkers any distance either way along its row, without
    jumping. One player has the blue checkers, and the other the red. Its moves have the form
    `SlideMove`."""

    game: "Literal['northcott']"
    play: NotRequired["Play"]
    rows: NotRequired["list[NorthcottRow]"]
    width: NotRequired["int"]
    board: NotRequired["list[str]"]
    to_move: NotRequired["NorthcottPlayer"]


class NorthcottRow(TypedDict):
    """The columns of one row's checkers."""

    blue: "int"
    red: "int"


class NumberRange(TypedDict):
    """The numbers from `min` to `max`, both included. Either end may be left out."""

    min: NotRequired["int"]
    max: NotRequired["int"]


class OctalMove(TypedDict):
    """Take tokens from a heap, and leave the rest in up to two heaps. This is a move of `octal`,
    `kayles`, `dawsons_kayles` and `dawsons_chess`."""

    heap: "int"
    take: "int"
    leave: "list[int]"


class OctalPosition(TypedDict):
    """Octal game. The code's digit at place k says what taking k tokens from one heap may leave of
    it: add 1 for nothing, 2 for one heap and 4 for two heaps. A 4 before the point lets a heap be
    split without taking any. Its moves have the form `OctalMove`."""

    game: "Literal['octal']"
    play: NotRequired["Play"]
    heaps: "list[int]"
    code: "str"


class OrderChange(TypedDict):
    """A heap that makes the quotient larger."""

    heap: "int"
    order: "int"


class PairTakeMove(TypedDict):
    """Take from one of two heaps, or equally from both. This is a move of `wythoff`."""

    take: "list[int]"


class PartMove(TypedDict):
    """Move in one part of a sum. This is a move of `sum`."""

    part: "int"
    move: "Move"


class PlayRequest(TypedDict):
    """A move to make in a position."""

    position: "Position"
    move: "Move"


class Played(TypedDict):
    """A move that has been made."""

    played: "Entry"
    analysis: "Analysis"


class PokerNimPosition(TypedDict):
    """Poker Nim. Take beans from one heap into your cache, or add beans from your cache to a heap
    that is not empty. The game is over when every heap is empty. Its moves have the form
    `HeapTakeMove` or `HeapAddMove`."""

    game: "Literal['poker_nim']"
    play: NotRequired["Play"]
    heaps: "list[int]"
    left_cache: NotRequired["int"]
    right_cache: NotRequired["int"]
    to_move: NotRequired["Side"]


class PositionFilter(TypedDict):
    """Tests that a position must all pass."""

    outcome: NotRequired["Outcome"]
    grundy: NotRequired["NumberTest"]
    winning_move_count: NotRequired["NumberTest"]
    remoteness: NotRequired["NumberTest"]


class PositionList(TypedDict):
    """The positions in a range that pass a test."""

    summary: "str"
    positions: "list[FoundPosition]"
    count: "int | None"
    next_offset: "int | None"
    out_of_budget: "bool"


class PositionsRequest(TypedDict):
    """Which positions to look among, and for what."""

    position: "dict[str, Any]"
    where: NotRequired["PositionFilter"]
    seed: NotRequired["str"]
    ascending: NotRequired["bool"]


class Problem(TypedDict):
    """Why a request, or one item of a batch, was refused (RFC 9457)."""

    type: NotRequired["str"]
    title: "str"
    status: "int"
    detail: "str"
    code: "str"
    pointer: NotRequired["str"]
    limit: NotRequired["str"]
    why_no_proof: NotRequired["str"]
    line: NotRequired["int"]
    column: NotRequired["int"]


class ProvedRule(TypedDict):
    """One proved fact about every heap that meets `valid`, in three forms."""

    formula: "str | None"
    python: "str"
    automaton: "DigitAutomaton"


class QuotientReply(TypedDict):
    """The classes of positions that can stand for each other in any sum, in misère play.  An
    element is written as a word such as `ab2`, which is `a` times `b` squared, or as `1`."""

    game: "Literal['nim', 'circular_nim', 'twenty_one', 'subtraction', 'octal', 'kayles', 'dawsons_kayles', 'dawsons_chess', 'grundys_game', 'custom']"
    play: "Play"
    code: NotRequired["str"]
    coins: NotRequired["bool"]
    constants: NotRequired["dict[str, CustomConstant]"]
    max_step: NotRequired["int"]
    max_take: NotRequired["int"]
    min_take: NotRequired["int"]
    passes: NotRequired["bool"]
    recipe: NotRequired[
        "Literal['subtract_a_square', 'take_a_prime', 'take_a_power_of_two', 'take_a_digit', 'take_a_divisor', 'take_a_coprime', 'leave_a_divisor', 'at_most_half', 'at_least_half', 'one_two_or_half', 'laskers_nim', 'split_in_three', 'nimble', 'turning_turtles', 'mock_turtles', 'ruler', 'never_the_same_step', 'wythoff', 'corner_the_king', 'corner_the_knight', 'greedy_nim', 'moores_nim', 'circular_stacks', 'silver_dollar', 'welter', 'chomp', 'nim_with_a_pass', 'never_the_same_amount', 'fibonacci_heaps', 'left_and_right', 'not_all_at_first']"
    ]
    rules: NotRequired["str"]
    shared: NotRequired["dict[str, int]"]
    state: NotRequired["str"]
    takes: NotRequired["list[int]"]
    valid: NotRequired["str"]
    heap: "int"
    order: "int"
    p_count: "int"
    changes: "list[OrderChange]"
    period: "int | None"
    preperiod: "int | None"
    normal_past: "int | None"
    generators: "list[str]"
    relations: "list[str]"
    p_portion: "list[str]"
    values: "list[str]"


class Recipe(TypedDict):
    """A named game, to send as the `recipe` of a `custom` position."""

    name: "str"
    title: "str"
    description: "str"
    state: "str"
    rules: "str"
    valid: NotRequired["str"]
    coins: NotRequired["bool"]
    constants: "dict[str, CustomConstant]"
    shared: NotRequired["dict[str, int]"]
    heaps: "list[CustomHeap]"


class Review(TypedDict):
    """A game, judged move by move."""

    moves: "list[ReviewedEntry]"
    analysis: "Analysis"


class ReviewRequest(TypedDict):
    """A game to judge."""

    position: "Position"
    moves: "list[Move]"


class ReviewedEntry(TypedDict):
    """A move that was played, and whether it was a mistake."""

    move: "Move"
    wins: "bool"
    draws: NotRequired["bool"]
    text: "str"
    reversible: NotRequired["bool"]
    say: NotRequired["int"]
    position: NotRequired["Position"]
    mistake: "bool"
    better: "Entry | None"


class RowMove(TypedDict):
    """Take adjacent tokens from a row. This is a move of `circular_nim`."""

    row: "int"
    start: "int"
    take: "int"


class SayMove(TypedDict):
    """Add to the total, by naming the new one. Replies give an `AddMove` instead. This is a move of
    `twenty_one`."""

    say: "int"


SequenceReply = TypedDict(
    "SequenceReply",
    {
        "game": "Literal['nim', 'circular_nim', 'twenty_one', 'subtraction', 'octal', 'kayles', 'dawsons_kayles', 'dawsons_chess', 'grundys_game', 'custom']",
        "play": "Play",
        "code": NotRequired["str"],
        "coins": NotRequired["bool"],
        "constants": NotRequired["dict[str, CustomConstant]"],
        "max_step": NotRequired["int"],
        "max_take": NotRequired["int"],
        "min_take": NotRequired["int"],
        "passes": NotRequired["bool"],
        "recipe": NotRequired[
            "Literal['subtract_a_square', 'take_a_prime', 'take_a_power_of_two', 'take_a_digit', 'take_a_divisor', 'take_a_coprime', 'leave_a_divisor', 'at_most_half', 'at_least_half', 'one_two_or_half', 'laskers_nim', 'split_in_three', 'nimble', 'turning_turtles', 'mock_turtles', 'ruler', 'never_the_same_step', 'wythoff', 'corner_the_king', 'corner_the_knight', 'greedy_nim', 'moores_nim', 'circular_stacks', 'silver_dollar', 'welter', 'chomp', 'nim_with_a_pass', 'never_the_same_amount', 'fibonacci_heaps', 'left_and_right', 'not_all_at_first']"
        ],
        "rules": NotRequired["str"],
        "shared": NotRequired["dict[str, int]"],
        "state": NotRequired["str"],
        "takes": NotRequired["list[int]"],
        "valid": NotRequired["str"],
        "from": "int",
        "values": "list[int | None]",
        "period": "int | None",
        "preperiod": "int | None",
    },
)


class SequenceRules(TypedDict):
    """A heap game's rules. It has those of the fields that its game takes."""

    game: "Literal['nim', 'circular_nim', 'twenty_one', 'subtraction', 'octal', 'kayles', 'dawsons_kayles', 'dawsons_chess', 'grundys_game', 'custom']"
    play: "Play"
    code: NotRequired["str"]
    coins: NotRequired["bool"]
    constants: NotRequired["dict[str, CustomConstant]"]
    max_step: NotRequired["int"]
    max_take: NotRequired["int"]
    min_take: NotRequired["int"]
    passes: NotRequired["bool"]
    recipe: NotRequired[
        "Literal['subtract_a_square', 'take_a_prime', 'take_a_power_of_two', 'take_a_digit', 'take_a_divisor', 'take_a_coprime', 'leave_a_divisor', 'at_most_half', 'at_least_half', 'one_two_or_half', 'laskers_nim', 'split_in_three', 'nimble', 'turning_turtles', 'mock_turtles', 'ruler', 'never_the_same_step', 'wythoff', 'corner_the_king', 'corner_the_knight', 'greedy_nim', 'moores_nim', 'circular_stacks', 'silver_dollar', 'welter', 'chomp', 'nim_with_a_pass', 'never_the_same_amount', 'fibonacci_heaps', 'left_and_right', 'not_all_at_first']"
    ]
    rules: NotRequired["str"]
    shared: NotRequired["dict[str, int]"]
    state: NotRequired["str"]
    takes: NotRequired["list[int]"]
    valid: NotRequired["str"]


SlideMove = TypedDict("SlideMove", {"row": "int", "from": "int", "to": "int"})


class SplitMove(TypedDict):
    """Split a heap in two. This is a move of `grundys_game`."""

    heap: "int"
    leave: "list[int]"


class StaircaseNimPosition(TypedDict):
    """Staircase Nim. Move any number of tokens from one step to the step below. From the lowest
    step they leave the game. Its moves have the form `StepMove`."""

    game: "Literal['staircase_nim']"
    play: NotRequired["Play"]
    steps: "list[int]"


class StepMove(TypedDict):
    """Move tokens one step down. This is a move of `staircase_nim`."""

    step: "int"
    take: "int"


class Strategy(TypedDict):
    """Who wins from every heap of a game, proved."""

    summary: "str"
    play: "Play"
    state: "str"
    counts: "int"
    lost: "ProvedRule | None"
    value: "ProvedRule | None"
    normal_value: NotRequired["ProvedRule"]
    claim: NotRequired["ClaimVerdict"]


class StrategyRequest(TypedDict):
    """A game whose winning rule is wanted, and perhaps the rule that you believe."""

    position: "Position"
    claim: NotRequired["str"]


class SubtractionPosition(TypedDict):
    """Subtraction game. Take `takes` tokens from one heap: any one of those amounts. Its moves have
    the form `HeapTakeMove`."""

    game: "Literal['subtraction']"
    play: NotRequired["Play"]
    heaps: "list[int]"
    takes: "list[int]"


class SumPosition(TypedDict):
    """Sum of games. Move in exactly one of the parts. The sum's `play` holds for all of them. Poker
    Nim and Northcott's game cannot be parts. Its moves have the form `PartMove`."""

    game: "Literal['sum']"
    play: NotRequired["Play"]
    parts: "list[Position]"


class TakeMove(TypedDict):
    """Take tokens from the one heap. This is a move of `fibonacci_nim`."""

    take: "int"


class TokenMove(TypedDict):
    """Move one token along an edge. This is a move of `graph`."""

    token: "int"
    to: "GraphNode"


class TwentyOnePosition(TypedDict):
    """21. Add 1 to `max_step` to the total. The game is over once the total reaches or passes the
    target. Its moves have the form `AddMove` or `SayMove`."""

    game: "Literal['twenty_one']"
    play: NotRequired["Play"]
    total: NotRequired["int"]
    target: NotRequired["int"]
    max_step: NotRequired["int"]


class ValuedEntry(TypedDict):
    """A move, with the values of the position after it."""

    move: "Move"
    wins: "bool"
    draws: NotRequired["bool"]
    text: "str"
    reversible: NotRequired["bool"]
    say: NotRequired["int"]
    position: NotRequired["Position"]
    grundy: "int | None"
    normal_grundy: "int | None"
    remoteness: "int | None"
    stalls: NotRequired["bool"]


class ValuedPart(TypedDict):
    """One independent part of a position."""

    label: "str"
    size: "int | None"
    value: "int"
    binary: "str"


class WythoffPosition(TypedDict):
    """Wythoff's game. Take any number of tokens from one of the two heaps, or the same number from
    both. Its moves have the form `PairTakeMove`."""

    game: "Literal['wythoff']"
    play: NotRequired["Play"]
    heaps: "list[int]"


BatchItem: TypeAlias = Analysis | BatchError
Position: TypeAlias = (
    NimPosition
    | CircularNimPosition
    | TwentyOnePosition
    | PokerNimPosition
    | NorthcottPosition
    | SubtractionPosition
    | OctalPosition
    | KaylesPosition
    | DawsonsKaylesPosition
    | DawsonsChessPosition
    | GrundysGamePosition
    | StaircaseNimPosition
    | WythoffPosition
    | FibonacciNimPosition
    | EuclidPosition
    | CustomPosition
    | GraphPosition
    | HackenbushPosition
    | SumPosition
)
Drawing: TypeAlias = str
CustomConstant: TypeAlias = int | list[Any]
CustomHeap: TypeAlias = int | list[int]
NodeNumber: TypeAlias = int
NodeName: TypeAlias = str
Method: TypeAlias = Literal[
    "nim_sum", "misere_rule", "search", "safe_numbers", "table", "formula", "quotient"
]
Move: TypeAlias = (
    CircleMove
    | CustomMove
    | OctalMove
    | RowMove
    | SlideMove
    | HeapAddMove
    | HeapTakeMove
    | PartMove
    | SplitMove
    | StepMove
    | TokenMove
    | AddMove
    | EdgeMove
    | PairTakeMove
    | SayMove
    | TakeMove
)
NorthcottPlayer: TypeAlias = Literal["left", "right", "blue", "red"]
NumberSystem: TypeAlias = Literal["binary", "zeckendorf"]
NumberTest: TypeAlias = int | NumberRange
Outcome: TypeAlias = Literal["N", "P", "D"]
Play: TypeAlias = Literal["normal", "misere"]
Side: TypeAlias = Literal["left", "right"]
BatchRequest: TypeAlias = list[Position]
Circle: TypeAlias = int | Drawing
GraphNode: TypeAlias = NodeNumber | NodeName
Ground: TypeAlias = GraphNode | list[GraphNode]
