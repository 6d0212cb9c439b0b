//! What to write in place of things that the language does not have.

use super::function::Function;

const FRACTION: &str = "This division would give a fraction. Write `//`, which rounds down. In a \
                        comparison, multiply instead: `a < n / 2` is `2*a < n`.";

/// For a symbol from mathematics or from another language. Longer symbols come first.
pub(super) const FOR_SYMBOLS: &[(&str, &str)] = &[
    ("...", "To unpack, write `*items`. For 1 to 3 write `range(1, 4)`, which stops before 4."),
    ("..", "`..` is not a range here. For 1 to 3 write `range(1, 4)`, which stops before 4."),
    ("&&", "Write `and` in place of `&&`."),
    ("||", "Write `or` in place of `||`."),
    ("===", "Write `==` in place of `===`."),
    ("<>", "Write `!=` in place of `<>`."),
    ("=<", "Write `<=` in place of `=<`."),
    ("=>", "Write `>=` to compare. A rule has no arrow: write only what is left, as in `n - 1`."),
    ("->", "A rule has no arrow. Write only what is left, as in `n - 1`."),
    (":=", "A rule cannot assign. To name a value, add a loop such as `for half in [n // 2]`."),
    ("^", "`^` is refused, since in Python it is not a power. Write `k**2` or `xor(a, b)`."),
    ("/", FRACTION),
    ("÷", FRACTION),
    ("!", "Write `not` in place of `!`."),
    ("?", "Write `x if condition else y` in place of `condition ? x : y`."),
    ("\"", "There are no strings. Leave the quotation marks out."),
    ("'", "There are no strings. Leave the quotation marks out."),
    ("²", "Write a square as `k**2`."),
];

/// For a name that is none of those `known`. It is empty if there is nothing to say.
pub(super) fn for_name(name: &str, known: &[&str]) -> String {
    let instead = match name {
        "sqrt" => "Write `isqrt(n)`, the square root rounded down.",
        "bit_count" | "popcount" => "To count the ones in binary, write `n.bit_count()`.",
        "bin" => {
            "For the binary digits write `digits(n, 2)`, and to count the ones `n.bit_count()`."
        }
        "str" => "For the decimal digits, write `digits(n)`.",
        "bit_length" | "log2" => "For the number of binary digits, write `n.bit_length()`.",
        "mod" => "Write a remainder as `a % b`.",
        "map" | "filter" | "forEach" | "flatMap" => {
            "Write a loop, as in `n - k for k in (1, 3, 4) if k < n`."
        }
        "length" | "size" => "Write `len(items)`.",
        "slice" => "Write `items[i:j]`.",
        "includes" | "contains" => "Write `x in items`.",
        "ceil" => "To divide and round up, write `(a + b - 1) // b`.",
        "reversed" => "Write `items[::-1]`.",
        "int" | "floor" | "round" => "Every number is whole already, and `//` rounds down.",
        "frozenset" => "Write `set(items)`, or `tuple(set(items))` for a heap.",
        "true" | "false" => "Write `True` and `False` with capitals.",
        "None" | "null" => {
            "For no move, end the rule with `if condition`. For no heap, write `[]`."
        }
        "last" | "prev" | "previous" | "last_move" | "last_take" => {
            "To remember the last move, set `\"shared\": {\"last\": 0}` and write \
             `leave(n - k, last=k) for k in (1, 2, 3) if k != last`."
        }
        "turn" | "player" => {
            "To know whose turn it is, set `\"shared\": {\"turn\": 0}` and write \
             `leave(n - 1, turn=1) if turn == 0; leave(n - 2, turn=0) if turn == 1`."
        }
        "math" | "itertools" => "Call functions by their bare names, as in `isqrt(n)`.",
        _ => "",
    };
    if !instead.is_empty() {
        return instead.to_owned();
    }
    let lower = name.to_lowercase();
    // The distance takes quadratic time, and nobody mistypes a name of hundreds of letters.
    let is_near = |other: &&&str| {
        name.len().max(other.len()) <= 40
            && strsim::damerau_levenshtein(&lower, &other.to_lowercase()) <= other.len().min(6) / 3
    };
    match known.iter().find(is_near) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => as_product(name, known).unwrap_or_default(),
    }
}

/// The advice for `kb`, where `k` and `b` are both known.
fn as_product(name: &str, known: &[&str]) -> Option<String> {
    let factors = |&first: &&str| {
        Some((first.to_owned(), name.strip_prefix(first).filter(|it| known.contains(it))?))
    };
    let (first, second) = known.iter().filter(|_| name.len() <= 40).find_map(factors)?;
    Some(format!("Write a product as `{first}*{second}`."))
}

pub(super) fn function_names() -> Vec<&'static str> {
    Function::all().map(|signature| signature.name).collect()
}
