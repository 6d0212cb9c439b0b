"""What a rule means: Python itself, with the language's own functions and its 64-bit numbers."""

import ast
import functools
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any, Self

MAX_ITEMS = 3_000


class TooLargeError(Exception):
    """The case would be slow to run, so it is skipped."""


class ConstantList(list[Any]):
    """A list from `constants`. JSON has no tuples, so it compares with a tuple as with a list."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return ConstantList(found) if isinstance(index, slice) else found


def comparison(name: str) -> Any:
    compare = getattr(list, name)
    return lambda self, other: compare(self, list(other) if isinstance(other, tuple) else other)


for method in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(ConstantList, method, comparison(method))


def member(value: Any) -> Any:
    """A set holds numbers and tuples of its members, and is searched for nothing else."""
    return tuple(map(member, value)) if isinstance(value, tuple) else operator.index(value)


class AscendingSet(frozenset[Any]):
    """A set that is looped over in ascending order, so its members must have one."""

    def __new__(cls, items: Iterable[Any] = ()) -> Self:
        return super().__new__(cls, sorted(map(member, items)))

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__()))

    def __contains__(self, sought: Any) -> bool:
        return super().__contains__(member(sought))

    def __repr__(self) -> str:
        return f"set({list(self)})"


def constant(value: Any) -> Any:
    return ConstantList(map(constant, value)) if isinstance(value, list) else value


def checked(value: Any) -> Any:
    if isinstance(value, float) or isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise OverflowError
    if isinstance(value, range) and (value[MAX_ITEMS:] or abs(value.step) >= 2**63):
        raise TooLargeError
    return value


def size(value: Any) -> int:
    return value if isinstance(value, int) else len(value)


def apply(name: str, left: Any, right: Any) -> Any:
    """A binary operator, which fails before it builds anything huge."""
    if isinstance(left, int) and isinstance(right, int):
        if right > 64 and (name == "pow" and abs(left) > 1 or name == "lshift" and left):
            raise OverflowError
    elif name in ("add", "mul") and max(size(left), size(right)) > 300:
        raise TooLargeError
    value = checked(getattr(operator, f"__{name}__")(left, right))
    if isinstance(value, frozenset):
        return AscendingSet(value)
    is_constant = isinstance(left, ConstantList) or isinstance(right, ConstantList)
    return ConstantList(value) if is_constant else value


def is_literal(node: ast.expr) -> bool:
    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return not any(isinstance(item, ast.Starred) for item in items)
        case ast.Call(ast.Name("set"), [ast.Constant()]):
            return False
        case ast.Call(ast.Name("set"), [source]):
            return is_literal(source)
    return isinstance(node, ast.Constant)


def is_english(word: ast.boolop, before: ast.expr, after: ast.expr) -> bool:
    """Whether `or` or `and` joins values, as in `1 or 2` and `k == 1 or 2`."""
    while isinstance(before, ast.BoolOp) and type(before.op) is type(word):
        before = before.values[-1]
    match before, after, word:
        case ast.Constant(0 | 1 | True | False), ast.Constant(0 | 1 | True | False), _:
            return False
        case ast.Compare(_, [ast.NotEq()], [ast.Constant()]), ast.Constant(), _:
            return True
        case ast.Compare(_, [ast.Eq()], [ast.Constant()]), ast.Constant(), ast.Or():
            return True
    return is_literal(before) and is_literal(after)


def is_refused_result(node: ast.expr) -> bool:
    """Whether a result is refused for its form, among those that the generator writes."""
    if isinstance(node, ast.List):
        return any(map(is_refused_result, node.elts))
    return isinstance(node, ast.BoolOp | ast.Compare)


class Checked(ast.NodeTransformer):
    """Routes each operation through a check. Python has already parsed it by then."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = type(node.op).__name__.lower().removeprefix("bit").replace("mult", "mul")
        return ast.Call(
            ast.Name("apply", ast.Load()), [ast.Constant(name), node.left, node.right], []
        )

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        if any(is_english(node.op, *pair) for pair in itertools.pairwise(node.values)):
            raise SyntaxError
        return self.generic_visit(node)

    def visit_Set(self, node: ast.Set) -> ast.AST:
        items = self.visit(ast.List(node.elts, ast.Load()))
        return ast.Call(ast.Name("set", ast.Load()), [items], [])

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        items = self.visit(ast.ListComp(node.elt, node.generators))
        return ast.Call(ast.Name("set", ast.Load()), [items], [])

    def visit_Call(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return ast.Call(ast.Name("checked", ast.Load()), [node], [])

    visit_Subscript = visit_Call

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        match node.op, node.operand:
            case ast.Invert(), ast.Compare() | ast.UnaryOp(ast.Not()):
                raise SyntaxError
            case ast.Invert(), ast.Call(ast.Name("all" | "any" | "is_prime")):
                raise SyntaxError
        return self.visit_Call(node)


def natural(n: int) -> int:
    if operator.index(n) < 0:
        raise ValueError
    return int(n)


def is_prime(n: int) -> bool:
    if operator.index(n) > 10**10:
        raise TooLargeError
    return n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1))


def partitions(n: int, parts: int | None = None, least: int = 1) -> list[tuple[int, ...]]:
    found = [(k, *rest) for k in range(least, n + 1) for rest in partitions(n - k, None, k)]
    return [p for p in ([()] if n == 0 else found) if parts in (None, len(p))]


def xor(first: Any, *others: Any) -> int:
    numbers = map(operator.index, (first, *others) if others else first)
    return functools.reduce(operator.xor, numbers, 0)


def power(base: Any, exponent: Any, modulus: Any = None) -> Any:
    if modulus is None:
        return apply("pow", base, exponent)
    return pow(base, natural(exponent), modulus)


def bounded(items: Iterable[Any]) -> Iterator[Any]:
    for count, item in enumerate(items):
        if count > MAX_ITEMS:
            raise TooLargeError
        yield item


def product(*sources: Iterable[Any], repeat: int = 1) -> Iterator[Any]:
    """It reads its sources even if they are repeated no times."""
    return bounded(itertools.product(*map(list, sources), repeat=repeat))


FUNCTIONS = {
    "checked": checked,
    "apply": apply,
    "gcd": math.gcd,
    "isqrt": math.isqrt,
    "pow": power,
    "set": AscendingSet,
    "product": product,
    "permutations": lambda items, size=None: bounded(itertools.permutations(items, size)),
    "combinations": lambda items, size: bounded(itertools.combinations(items, size)),
    # A sum must fit all the way, and `zip` reads its sources to their ends.
    "sum": lambda items, start=0: functools.reduce(functools.partial(apply, "add"), items, start),
    "zip": lambda *sources: zip(*map(list, sources), strict=False),
    "divisors": lambda n: [d for d in range(1, natural(n) + 1) if n % d == 0],
    "digits": lambda n: [int(digit) for digit in str(natural(n))],
    "is_prime": is_prime,
    "partitions": partitions,
    "xor": xor,
}

MISTAKES = (ArithmeticError, AttributeError, IndexError, SyntaxError, TypeError, ValueError)


def evaluate(text: str, names: dict[str, Any]) -> Any:
    values = {name: constant(value) for name, value in names.items()}
    tree = ast.fix_missing_locations(Checked().visit(ast.parse(text, mode="eval")))
    return eval(compile(tree, "rule", "eval"), FUNCTIONS | values)


def moves(results: list[Any]) -> list[list[Any]]:
    """What each move leaves, as JSON has it."""
    found: dict[str, list[Any]] = {}
    for result in results:
        heaps = result if isinstance(result, list) else [result]
        counts = [list(heap) if isinstance(heap, tuple) else [heap] for heap in heaps]
        if min(map(operator.index, itertools.chain(*counts)), default=0) >= 0:
            left = [list(map(int, h)) if isinstance(h, tuple) else int(h) for h in heaps]
            found.setdefault(str(sorted(map(str, left))), left)
    return list(found.values())
