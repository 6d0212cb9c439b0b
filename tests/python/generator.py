"""Random expressions and rules. Most are well typed, and brackets are often left to precedence."""

import random
from collections.abc import Callable

CONSTANTS = {"a": 7, "b": -3, "xs": [4, 0, -2, 9, 4], "table": [[1, 2], [0, 5], [3, 3]], "none": []}
EDGES = ["2**31", "2**32", "2**62", "9223372036854775807", "(-9223372036854775807 - 1)", "63", "64"]
OPERATORS = ["+", "-", "*", "//", "%"] * 3 + ["**", "&", "|", "<<", ">>", "and", "or"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


class Generator:
    """`z` is a variable that depends on the heap. What has none is worked out while compiling."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = ["a", "b", "z"]
        self.loops = 0

    def pick(self, *options: Callable[[], str]) -> str:
        return self.random.choice(options)()

    def bracketed(self, text: str) -> str:
        return f"({text})" if self.random.random() < 0.6 else text

    def small(self) -> str:
        return str(self.random.randint(-6, 6))

    def leaf(self) -> str:
        if self.random.random() < 0.04:
            return self.random.choice([*EDGES, "True", "False", "0x1f", "1_000"])
        return self.pick(self.small, lambda: self.names[-1], lambda: self.random.choice(self.names))

    def arithmetic(self, depth: int) -> str:
        """What an innermost loop can run a block at a time."""
        if depth == 0:
            return self.leaf()
        return self.combined(lambda: self.arithmetic(self.random.randrange(depth)))

    def combined(self, number: Callable[[], str]) -> str:
        choice = self.random.choice

        def operand() -> str:
            return self.bracketed(number())

        def binary() -> str:
            return f"{operand()} {choice(OPERATORS)} {operand()}"

        return self.pick(
            *[binary] * 5,
            lambda: f"{binary()} {choice(OPERATORS)} {operand()}",
            lambda: f"{choice(['-', '+', '~', 'not '])}{operand()}",
            lambda: f"{operand()} {choice(COMPARISONS)} {operand()}",
            lambda: f"{operand()} {choice(COMPARISONS)} {binary()} < {operand()}",
            lambda: f"({operand()} if ({number()}) else {operand()})",
            lambda: f"({number()}).{choice(['bit_count', 'bit_length'])}()",
            lambda: f"({operand()} >> {self.leaf()} & 1)",
            lambda: f"xs[({number()}) % {choice([5, -5, 6])}]",
            lambda: f"pow({number()}, {self.leaf()}{choice(['', f', {self.leaf()}'])})",
            lambda: f"{choice(['abs', 'isqrt', 'is_prime'])}({number()})",
            lambda: f"{choice(['min', 'max', 'gcd', 'xor'])}({number()}, {number()})",
            lambda: f"{choice(['min', 'max', 'gcd', 'xor'])}({number()}, {number()}, {number()})",
        )

    def number(self, depth: int) -> str:
        if depth <= 0:
            return self.leaf()
        if self.random.random() < 0.01:
            return self.sequence(depth - 1)
        choice, below = self.random.choice, depth - 1
        return self.pick(
            *[lambda: self.combined(lambda: self.number(self.random.randrange(depth)))] * 6,
            lambda: f"{self.sequence(below)}[{self.random.randint(-3, 2)}]",
            lambda: f"len({self.sequence(below)})",
            lambda: f"{choice(['sum', 'min', 'max', 'xor', 'any', 'all'])}({self.source(below)})",
            lambda: f"sum({self.source(below)}, {self.number(below)})",
            lambda: f"(({self.number(below)}) {choice(['in', 'not in'])} {self.source(below)})",
            lambda: f"{self.sequence(below)} {choice(COMPARISONS)} {self.sequence(below)}",
            lambda: f"(({self.small()}, {self.small()}) in {self.pairs(below)})",
            lambda: f"{self.leaf()} {choice(['in', 'not in'])} {self.sequence(below)}",
            lambda: f"not {self.sequence(below)}",
            lambda: f"({self.set(below)} {choice(COMPARISONS)} {self.set(below)})",
            lambda: f"({choice([self.leaf, self.row])()} in {self.set(below)})",
            lambda: f"{self.sequence(below)}.{choice(['count', 'index'])}({self.leaf()})",
            lambda: f"{self.row()} {choice(COMPARISONS)} {self.row()}",
            lambda: f"table.{choice(['count', 'index'])}({self.row()})",
            lambda: f"({self.row()} in {self.pairs(0)})",
            lambda: f"{choice(['min', 'max', 'gcd', 'xor', 'abs'])}({self.starred(below)})",
        )

    def row(self) -> str:
        """Short sequences that often have the same items, from the constants or not."""
        constants = ["table[0]", "table[2]", "table[0][::-1]", "(table[2][1:] * 2)", "none"]
        joined = ["([1] + table[0][1:])", "(none + [3, 3])", "list(table[0])", "sorted(table[2])"]
        return self.random.choice([*constants, *joined, "(1, 2)", "[1, 2]", "(3, 3)", "()", "[]"])

    def set(self, depth: int) -> str:
        below = depth - 1
        if depth <= 0:
            return f"{{{self.items(0)}{self.leaf()}}}"
        return self.pick(
            lambda: self.set(0),
            lambda: f"set({self.random.choice(['', self.source(below), self.tuples(below)])})",
            lambda: f"{{{self.comprehension(below, self.number)}}}",
            lambda: f"{{{self.starred(below)}}}",
            *[lambda: f"({self.set(below)} {self.random.choice('|&-')} {self.set(below)})"] * 2,
        )

    def starred(self, depth: int) -> str:
        """Arguments that are numbers, some of them unpacked."""
        plain = [self.leaf() for _ in range(self.random.randrange(3))]
        plain.insert(self.random.randint(0, len(plain)), f"*{self.source(depth)}")
        return ", ".join(plain)

    def bound(self) -> str:
        return self.pick(lambda: "", self.small, self.leaf)

    def range(self) -> str:
        count = self.random.randint(1, 3)
        return f"range({', '.join(self.pick(self.small, self.leaf) for _ in range(count))})"

    def items(self, depth: int) -> str:
        return "".join(f"{self.number(depth)}, " for _ in range(self.random.randrange(5)))

    def sequence(self, depth: int) -> str:
        if depth <= 0:
            displays = [lambda: f"({self.items(0)})", lambda: f"[{self.items(0)}]"]
            return self.pick(self.range, lambda: "xs", lambda: "table[1]", *displays)
        choice, below = self.random.choice, depth - 1
        kind = choice(["tuple", "list"])
        return self.pick(
            lambda: self.sequence(0),
            lambda: f"[{self.items(below)}]",
            lambda: f"[{self.starred(below)}]",
            lambda: f"({self.starred(below)},)",
            lambda: f"{self.sequence(below)}[{self.bound()}:{self.bound()}]",
            lambda: f"{self.sequence(below)}[{self.bound()}:{self.bound()}:{self.bound()}]",
            lambda: f"({kind}({self.source(below)}) + {kind}({self.source(below)}))",
            lambda: f"({self.sequence(below)} {choice(['+', 'and', 'or'])} {self.sequence(below)})",
            lambda: f"({kind}({self.source(below)}) * {self.small()})",
            lambda: f"({self.small()} * {self.sequence(below)})",
            lambda: f"{choice(['sorted', 'tuple', 'list'])}({self.source(below)})",
            lambda: f"[{self.comprehension(below, self.number)}]",
            lambda: f"{choice(['digits', 'divisors'])}(({self.number(below)}) % 5000)",
            lambda: f"{choice(['min', 'max'])}({self.tuples(below)})",
            lambda: f"sum({self.tuples(below)}, ())",
        )

    def source(self, depth: int) -> str:
        """Numbers to loop over."""
        if self.random.random() < 0.1:
            return self.set(depth)
        if depth > 0 and self.random.random() < 0.3:
            return f"({self.comprehension(depth - 1, self.number)})"
        return self.sequence(depth)

    def pairs(self, depth: int) -> str:
        return self.pick(
            lambda: "table",
            lambda: f"enumerate({self.source(depth)})",
            lambda: f"enumerate({self.source(depth)}, {self.small()})",
            lambda: f"zip({self.source(depth)}, {self.source(depth)})",
            lambda: f"product({self.source(depth)}, {self.source(depth)})",
            lambda: f"combinations({self.source(depth)}, 2)",
            lambda: f"permutations({self.source(depth)}, 2)",
            lambda: f"partitions({self.random.randint(-1, 9)}, 2)",
        )

    def tuples(self, depth: int) -> str:
        """Tuples to loop over."""
        sources = ", ".join(self.source(0) for _ in range(self.random.randrange(4)))
        return self.pick(
            lambda: self.pairs(depth),
            lambda: f"{self.random.choice(['zip', 'product'])}({sources})",
            lambda: f"{self.random.choice(['zip', 'product'])}(*[{sources}])",
            lambda: f"zip({self.source(depth)}, *{self.pairs(0)})",
            lambda: f"product({self.source(depth)}, repeat={self.random.randint(-1, 3)})",
            lambda: f"product(*table[:2], repeat={self.random.randint(0, 2)})",
            lambda: f"combinations({self.source(depth)}, {self.random.randint(-1, 4)})",
            lambda: f"permutations({self.source(depth)}, {self.random.randint(-1, 4)})",
            lambda: f"permutations({self.source(0)})",
            lambda: f"((*rest, x) for x, *rest in {self.tuples(depth - 1)})",
            lambda: f"((x, *rest * 2, y) for x, *rest, y in [{self.source(0)}])",
            lambda: f"partitions({self.random.randint(-1, 8)})",
            lambda: f"partitions({self.random.randint(-1, 14)}, {self.random.randint(-1, 6)})",
            lambda: f"({self.comprehension(depth, lambda d: f'tuple({self.source(d)})')})",
        )

    def new_name(self) -> str:
        self.loops += 1
        return f"v{self.loops}"

    def loop(self, depth: int) -> str:
        names = [self.new_name() for _ in range(self.random.choice([1, 1, 2]))]
        source = self.source(depth) if len(names) == 1 else self.pairs(depth)
        self.names += names
        return f" for {', '.join(names)} in {source}"

    def comprehension(self, depth: int, element: Callable[[int], str]) -> str:
        outer = list(self.names)
        if self.random.random() < 0.15:
            # The first source still sees the name that the loop hides.
            clauses = f" for {self.random.choice(outer)} in {self.source(depth)}"
        else:
            clauses = self.loop(depth)
        for _ in range(self.random.choice([0, 0, 1, 1, 2])):
            clauses += self.pick(lambda: self.loop(0), lambda: f" if ({self.number(depth)})")
        text = element(depth) + clauses
        self.names = outer
        return text

    def expression(self) -> str:
        depth = self.random.randint(1, 4)
        return self.pick(
            lambda: self.number(depth),
            lambda: self.number(depth),
            lambda: self.sequence(depth),
            lambda: f"{self.random.choice(['list', 'sorted'])}({self.tuples(depth - 1)})",
        )

    def rule(self) -> tuple[str, str]:
        """A result and its clauses. The last loop is often longer than a block."""
        outer = list(self.names)
        clauses = self.loop(0) if self.random.random() < 0.4 else ""
        fixed = self.pick(lambda: f"tuple({self.source(0)})", lambda: self.sequence(0))
        start, step = self.random.randint(-300, 20), self.random.choice([1, 1, 3, -2])
        stop = start + step * self.random.choice([5, 6, 40, 256, 257, 600])
        source = self.pick(*[lambda: f"range({start}, {stop}, {step})"] * 4, lambda: "xs * 60")
        self.names.append(self.new_name())
        # A source that reads the heap cannot be listed while compiling.
        source += self.random.choice(["", "[:n]"])
        clauses += f" for {self.names[-1]} in {source}"
        if self.random.random() < 0.2:
            clauses += self.loop(0)
        for _ in range(self.random.choice([0, 1, 1, 2])):
            clauses += (
                f" if ({self.pick(*[lambda: self.arithmetic(2)] * 3, lambda: self.number(2))})"
            )

        def count() -> str:
            return f"({self.arithmetic(self.random.randrange(4))}) + 5"

        result = self.pick(
            count,
            count,
            lambda: f"({count()}, {count()})",
            lambda: f"[{count()}, {count()}]",
            lambda: f"[({count()},), {count()}, ()]",
            lambda: f"{fixed}[:2] + ({count()},) + {fixed}[3:]",
            lambda: f"({count()},) + tuple({self.comprehension(0, self.number)})",
            lambda: f"[{count()}, ({self.leaf()},)] * (({count()}) % 4)",
            lambda: f"[{count()}] if ({self.arithmetic(1)}) else ({count()}, {count()})",
            lambda: self.sequence(1),
        )
        self.names = outer
        return result, clauses
