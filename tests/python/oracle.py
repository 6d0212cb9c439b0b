"""What a rule means: Python itself, with the language's own functions and its 64-bit numbers."""

import ast
import functools
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any, Self

from spelling import Spelling

MAX_ITEMS = 3_000


class TooLargeError(Exception):
    """The case would be slow to run, so it is skipped."""


def is_equal(left: Any, right: Any) -> bool:
    """Tuples and lists compare by their items. Two other kinds of collection do not compare."""
    if isinstance(left, tuple | list) and isinstance(right, tuple | list):
        return len(left) == len(right) and all(map(is_equal, left, right))
    if isinstance(left, int) or isinstance(right, int):
        return isinstance(left, int) and isinstance(right, int) and left == right
    if isinstance(left, range) and isinstance(right, range):
        return left == right
    if isinstance(left, frozenset) and isinstance(right, frozenset):
        return frozenset.__eq__(left, right)
    raise TypeError


class ItemList(list[Any]):
    """Every list that a rule sees is one of these, and every tuple an `ItemTuple`."""


class ItemTuple(tuple[Any, ...]):
    __slots__ = ()


def ordering(name: str) -> Any:
    def compare(self: Any, other: Any) -> Any:
        if not isinstance(other, tuple | list):
            raise TypeError
        pairs = (pair for pair in zip(self, other, strict=False) if not is_equal(*pair))
        return getattr(operator, name)(*map(checked, next(pairs, (len(self), len(other)))))

    return compare


def member(value: Any, kinds: Any = tuple) -> Any:
    """A set holds numbers and tuples of its members. It may also be searched for a list."""
    if isinstance(value, kinds):
        return tuple(member(item, kinds) for item in value)
    return operator.index(value)


class AscendingSet(frozenset[Any]):
    """A set that is looped over in ascending order, so its members must have one."""

    def __new__(cls, items: Iterable[Any] = ()) -> Self:
        return super().__new__(cls, sorted(map(member, items)))

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__()))

    def __contains__(self, sought: Any) -> bool:
        return super().__contains__(member(sought, tuple | list))

    def __repr__(self) -> str:
        return f"set({list(self)})"


for kind in (ItemList, ItemTuple, AscendingSet):
    methods = {"__eq__": is_equal, "__ne__": lambda left, right: not is_equal(left, right)}
    if kind is not AscendingSet:
        methods |= {name: ordering(name) for name in ("__lt__", "__le__", "__gt__", "__ge__")}
    for method, function in methods.items():
        setattr(kind, method, function)


def checked(value: Any) -> Any:
    if isinstance(value, float) or isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise OverflowError
    if isinstance(value, range) and (value[MAX_ITEMS:] or abs(value.step) >= 2**63):
        raise TooLargeError
    if type(value) in (list, tuple):
        return (ItemList if isinstance(value, list) else ItemTuple)(map(checked, value))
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
    return AscendingSet(value) if isinstance(value, frozenset) else value


class Checked(ast.NodeTransformer):
    """Routes each operation through a check. Python has already parsed it by then."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = type(node.op).__name__.lower().removeprefix("bit").replace("mult", "mul")
        return ast.Call(
            ast.Name("apply", ast.Load()), [ast.Constant(name), node.left, node.right], []
        )

    def visit_Set(self, node: ast.Set) -> ast.AST:
        items = self.visit(ast.List(node.elts, ast.Load()))
        return ast.Call(ast.Name("set", ast.Load()), [items], [])

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        items = self.visit(ast.ListComp(node.elt, node.generators))
        return ast.Call(ast.Name("set", ast.Load()), [items], [])

    def visit_Call(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return ast.Call(ast.Name("checked", ast.Load()), [node], [])

    visit_Subscript = visit_ListComp = visit_UnaryOp = visit_Call

    def visit_Name(self, node: ast.Name | ast.List | ast.Tuple) -> ast.AST:
        return self.visit_Call(node) if isinstance(node.ctx, ast.Load) else node

    visit_List = visit_Tuple = visit_Name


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


def evaluate(text: str, constants: dict[str, Any], **variables: int) -> Any:
    tree = ast.parse(text, mode="eval")
    if any(map(Spelling(text, tree, constants).is_refused, ast.walk(tree))):
        raise SyntaxError
    tree = ast.fix_missing_locations(Checked().visit(tree))
    return eval(compile(tree, "rule", "eval"), FUNCTIONS | constants | variables)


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
