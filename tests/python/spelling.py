"""Which texts the rule language refuses although Python runs them."""

import ast
import itertools
from typing import Any


class Spelling:
    """Finds what the language refuses because it reads as English: `k == 1 or 2`, `a | b == c`."""

    def __init__(self, text: str, tree: ast.AST, constants: dict[str, Any]) -> None:
        self.text, self.constants = text, constants
        self.variables: set[ast.AST] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
                targets = [it for loop in node.generators for it in ast.walk(loop.target)]
                hidden = {it.id for it in targets if isinstance(it, ast.Name)}
                inside = set(ast.walk(node)) - set(ast.walk(node.generators[0].iter))
                self.variables |= {it for it in inside if getattr(it, "id", "") in hidden}

    def value(self, node: ast.expr) -> Any:
        """The value of a number or of a constant's name. Anything else has none."""
        if isinstance(node, ast.Name) and node not in self.variables:
            return self.constants.get(node.id)
        return node.value if isinstance(node, ast.Constant) else None

    def is_bracketed(self, node: ast.expr) -> bool:
        before, after = self.text[: node.col_offset], self.text[node.end_col_offset :]
        return before.endswith("(") and after.startswith(")")

    def is_literal(self, node: ast.expr) -> bool:
        match node:
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return not any(isinstance(item, ast.Starred) for item in items)
            case ast.Call(ast.Name("set"), [source]):
                return self.value(source) is None and self.is_literal(source)
        return self.value(node) is not None

    def operand_at_end(self, node: ast.expr, end: int) -> ast.expr:
        is_joined = isinstance(node, ast.BoolOp) and not self.is_bracketed(node)
        return self.operand_at_end(vars(node)["values"][end], end) if is_joined else node

    def joins_values(self, word: ast.boolop, left: ast.expr, right: ast.expr) -> bool:
        before, after = self.operand_at_end(left, -1), self.operand_at_end(right, 0)
        match before, word:
            case (ast.Compare(_, [ast.NotEq()]), _) | (ast.Compare(_, [ast.Eq()]), ast.Or()):
                return self.is_literal(after) or is_amount(after) and not self.is_bracketed(before)
            case ast.Compare(), _:
                is_truth = self.value(after) in (0, 1)
                return isinstance(word, ast.Or) and self.is_literal(after) and not is_truth
        are_truths = self.value(before) in (0, 1) and self.value(after) in (0, 1)
        return self.is_literal(before) and self.is_literal(after) and not are_truths

    def lists_numbers(self, node: ast.expr) -> bool:
        match node:
            case ast.BinOp(left, ast.BitOr(), right):
                sides = (left, right)
                return all(isinstance(self.value(s), int) or self.lists_numbers(s) for s in sides)
        return False

    def reads_as_divides(self, node: ast.expr) -> bool:
        match node:
            case ast.BoolOp(_, values):
                return any(map(self.reads_as_divides, values))
            case ast.BinOp(left, ast.BitOr(), right):
                return self.is_plain(left) and self.is_plain(right)
        return False

    def is_plain(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Subscript):
            return not isinstance(node.slice, ast.Slice)
        if self.value(node) is not None:
            return isinstance(self.value(node), int)
        return is_amount(node) and not self.is_literal(node)

    def shifts_a_sum(self, shifted: ast.expr) -> bool:
        match shifted:
            case ast.BinOp(_, ast.LShift(), amount) if not self.is_bracketed(shifted):
                shifted = amount
        is_sum = isinstance(shifted, ast.BinOp) and isinstance(shifted.op, ast.Add | ast.Sub)
        return is_sum and not self.is_bracketed(shifted)

    def repeats_in_mask(self, node: ast.expr) -> bool:
        all_of = masked(node)
        names = [it.id for it in all_of if isinstance(it, ast.Name) and self.value(it) is None]
        return len(all_of) >= 4 and len(set(names)) < len(names)

    def is_refused(self, node: ast.AST) -> bool:
        if any(map(self.reads_as_divides, conditions(node))):
            return True
        match node:
            case ast.BinOp(shifted, ast.LShift()):
                return self.shifts_a_sum(shifted)
            case ast.BinOp(_, ast.BitAnd()):
                return self.repeats_in_mask(node)
            case ast.BoolOp(word, values):
                return any(self.joins_values(word, *pair) for pair in itertools.pairwise(values))
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [right]) if self.lists_numbers(right):
                return True
            case ast.Compare(first, _, others):
                return any(
                    isinstance(it, ast.BinOp)
                    and isinstance(it.op, ast.BitOr | ast.BitAnd)
                    and not self.is_bracketed(it)
                    and (it in others[:-1] or is_condition(it.left) or is_condition(it.right))
                    for it in [first, *others]
                )
            case ast.BinOp(_, ast.Sub() | ast.FloorDiv(), taken) | ast.UnaryOp(ast.USub(), taken):
                return self.lists_numbers(taken)
            case ast.UnaryOp(ast.Invert(), operand):
                return is_condition(operand)
        return False


def masked(node: ast.expr) -> list[ast.expr]:
    """What `&` joins in `a & b & c`, or the node itself."""
    match node:
        case ast.BinOp(left, ast.BitAnd(), right):
            return masked(left) + masked(right)
    return [node]


def conditions(node: ast.AST) -> list[ast.expr]:
    """The parts of a node that are taken as true or false."""
    match node:
        case ast.comprehension(ifs=tests):
            return tests
        case (
            ast.IfExp(test)
            | ast.UnaryOp(ast.Not(), test)
            | ast.Call(ast.Name("all" | "any"), [ast.GeneratorExp(test)])
        ):
            return [test]
    return []


def is_amount(node: ast.expr) -> bool:
    match node:
        case ast.Name() | ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Invert()):
            return True
        case ast.BinOp(_, ast.Add() | ast.Sub() | ast.Mult() | ast.FloorDiv() | ast.Pow()):
            return True
        case ast.Call(ast.Name("pow"), [_, _]):
            return True
        case ast.Tuple(items) | ast.List(items):
            # With a `*` among its items, it is read as a sum of sequences.
            return len(items) > 1
    return False


def is_condition(node: ast.expr) -> bool:
    match node:
        case (
            ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("all" | "any" | "is_prime"))
        ):
            return True
    return False


def is_refused_result(node: ast.expr) -> bool:
    """Whether a result is refused for its form, among those that the generator writes."""
    match node:
        case ast.List(items) | ast.Tuple(items) if any(type(it) is ast.Starred for it in items):
            return False
        case ast.List(items):
            return any(map(is_refused_result, items))
        case ast.Tuple(items):
            return any(isinstance(it, ast.UnaryOp) and is_refused_result(it) for it in items)
        case ast.UnaryOp(ast.USub(), ast.Name() | ast.Constant()):
            return True
        case ast.Call(ast.Name("digits" | "divisors")):
            return True
    return isinstance(node, ast.BoolOp | ast.Compare)
