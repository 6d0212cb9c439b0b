//! Rules, loops and operators, with Python's grammar and precedence.

use super::cursor::TokenCursor;
use super::displays::display;
use super::function::Function;
use super::lexer::Token;
use super::misread_conditions::check_complement;
use super::misread_results::check_result;
use super::tree::{Clause, Comparison, Comprehension, Expr, ExprKind, Target};
use super::updates::LEAVE;
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Location};
use crate::language::value::RuleValue;

/// The binary operators below `**`, loosest first.
const LEVELS: [&[Operator]; 5] = [
    &[Operator::BitOr],
    &[Operator::BitAnd],
    &[Operator::ShiftLeft, Operator::ShiftRight],
    &[Operator::Add, Operator::Subtract],
    &[Operator::Multiply, Operator::Divide, Operator::Remainder],
];

/// Each sign, as a binary operator with a number on its left: `~x` is `-1 - x`.
const SIGNS: [(&str, i64, Operator); 3] =
    [("+", 0, Operator::Add), ("-", 0, Operator::Subtract), ("~", -1, Operator::Subtract)];

const COMPARISONS: [(&str, Comparison); 8] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
    ("in", Comparison::In),
    ("not", Comparison::NotIn),
];

pub(crate) fn parse_rules(text: &str) -> Fallible<Vec<Comprehension>> {
    let mut cursor = TokenCursor::new(text, "rules")?;
    let mut rules = Vec::new();
    loop {
        match cursor.peek() {
            Token::Separator => cursor.advance(),
            Token::End if rules.is_empty() => {
                let cause = "There is no rule. Write what a move may leave, as in `n - 1; n - 2`.";
                return Err(cursor.location().mistake(cause));
            }
            Token::End => return Ok(rules),
            _ => rules.push(cursor.rule()?),
        }
    }
}

pub(crate) fn parse_state(text: &str) -> Fallible<Target> {
    let mut cursor = TokenCursor::new(text.trim_end(), "state")?;
    let target = cursor.targets()?;
    if *cursor.peek() == Token::End { Ok(target) } else { Err(cursor.unexpected("`,` or the end")) }
}

/// The text of `valid` or of a claim: one expression, which may have comments and line ends round it.
pub(crate) fn parse_condition(text: &str, field: &'static str) -> Fallible<Expr> {
    let mut cursor = TokenCursor::new(text, field)?;
    cursor.skip_separators();
    let condition = cursor.expression()?;
    cursor.skip_separators();
    match cursor.peek() {
        Token::End => Ok(condition),
        Token::Symbol("for") => {
            let cause = format!(
                "`{field}` is one condition. For a condition on every item, write `all(… for …)`."
            );
            Err(cursor.location().mistake(cause))
        }
        _ => Err(cursor.unexpected("an operator, or `and` before another condition")),
    }
}

impl TokenCursor {
    fn skip_separators(&mut self) {
        while *self.peek() == Token::Separator {
            self.advance();
        }
    }

    fn rule(&mut self) -> Fallible<Comprehension> {
        let location = self.location();
        let (mut element, updates) =
            if self.is_at_call(LEAVE) { self.leave()? } else { (self.item()?, Vec::new()) };
        if self.is_at(",") || element.is_spread() {
            element = display(Function::Tuple, self.rest_of_list(element)?, location)?;
            if self.is_at("for") {
                let cause = "Put brackets round a result of several numbers: `(a, b)` is one \
                             heap, and `[a, b]` is two.";
                return Err(location.mistake(cause));
            }
        }
        let clauses = self.clauses()?;
        if let [Clause::If(condition), rest @ ..] = &*clauses
            && rest.iter().any(|clause| matches!(clause, Clause::For(..)))
        {
            let cause = "A condition with no `else` goes after the `for`, as in \
                         `n - k for k in [1, 2] if k < n`.";
            return Err(condition.location.mistake(cause));
        }
        if !self.is_at_end_of_rule() {
            return Err(self.unexpected("an operator, or `;` before another rule"));
        }
        let rule = Comprehension::checked(element, clauses, updates)?;
        check_result(&rule).map(|()| rule)
    }

    /// The loops that follow `element`, within the bracket at `opened`.
    pub(super) fn generator(&mut self, element: Expr, opened: Location) -> Fallible<Expr> {
        let comprehension = Comprehension::checked(element, self.clauses()?, Vec::new())?;
        Expr::new(ExprKind::Generator(Box::new(comprehension)), opened)
    }

    fn clauses(&mut self) -> Fallible<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                let target = self.targets()?;
                if !self.eat("in") {
                    return Err(self.unexpected("`in`"));
                }
                clauses.push(Clause::For(target, self.disjunction()?));
            } else if self.eat("if") {
                clauses.push(Clause::If(self.disjunction()?));
            } else {
                return Ok(clauses);
            }
        }
    }

    /// `a`, `a, b` or `a, *rest`.
    fn targets(&mut self) -> Fallible<Target> {
        let location = self.location();
        let first = self.target()?;
        if !self.is_at(",") && !first.is_starred() {
            return Ok(first);
        }
        let mut targets = vec![first];
        while self.eat(",")
            && matches!(self.peek(), Token::Name(_) | Token::Symbol("(" | "[" | "*"))
        {
            if self.is_at("*") && targets.iter().any(Target::is_starred) {
                return Err(self.location().mistake("Only one name can take the rest with `*`."));
            }
            targets.push(self.target()?);
        }
        Ok(Target::Unpack(targets, location))
    }

    fn target(&mut self) -> Fallible<Target> {
        let location = self.location();
        let is_starred = self.eat("*");
        if let Token::Name(name) = self.peek().clone() {
            self.advance();
            return Ok(Target::Name { name, location, slot: 0, is_starred });
        }
        let is_list = self.is_at("[");
        if is_starred || !(self.eat("[") || self.eat("(")) {
            return Err(self.unexpected("a name"));
        }
        let inner = self.location();
        let target = self.nested(Self::targets)?;
        self.close(if is_list { "]" } else { ")" }, location)?;
        Ok(match target {
            Target::Unpack(targets, start) if start == inner => Target::Unpack(targets, location),
            single if is_list => Target::Unpack(vec![single], location),
            single => single,
        })
    }

    pub(super) fn expression(&mut self) -> Fallible<Expr> {
        let value = self.disjunction()?;
        if !(self.is_at("if") && self.has_else()) {
            return Ok(value);
        }
        let location = self.location();
        self.advance();
        let condition = self.disjunction()?;
        if !self.eat("else") {
            return Err(self.unexpected("`else`"));
        }
        let otherwise = self.nested(Self::expression)?;
        Expr::new(ExprKind::Conditional(Box::new([condition, value, otherwise])), location)
    }

    fn disjunction(&mut self) -> Fallible<Expr> {
        self.joined("or", ExprKind::Or, |cursor| {
            cursor.joined("and", ExprKind::And, Self::negation)
        })
    }

    fn joined(
        &mut self,
        word: &str,
        kind: fn(Box<[Expr; 2]>) -> ExprKind,
        operand: fn(&mut Self) -> Fallible<Expr>,
    ) -> Fallible<Expr> {
        let mut left = operand(self)?;
        while let (location, true) = (self.location(), self.eat(word)) {
            left = Expr::new(kind(Box::new([left, operand(self)?])), location)?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Fallible<Expr> {
        let location = self.location();
        if self.eat("not") {
            return Expr::new(ExprKind::Not(Box::new(self.nested(Self::negation)?)), location);
        }
        let mut operands = vec![self.binary(0)?];
        let mut comparisons = Vec::new();
        let location = self.location();
        while let Some((_, comparison)) = COMPARISONS.into_iter().find(|(word, _)| self.eat(word)) {
            if comparison == Comparison::NotIn && !self.eat("in") {
                return Err(self.unexpected("`in` after `not`"));
            }
            comparisons.push(comparison);
            operands.push(self.binary(0)?);
        }
        match comparisons.is_empty() {
            true => Ok(operands.remove(0)),
            false => Expr::new(ExprKind::Compare(comparisons, operands), location),
        }
    }

    /// Operators from `min_level` up.
    fn binary(&mut self, min_level: usize) -> Fallible<Expr> {
        let mut left = self.signed()?;
        loop {
            let location = self.location();
            let Some((level, &operator)) = (min_level..LEVELS.len())
                .flat_map(|level| LEVELS[level].iter().map(move |operator| (level, operator)))
                .find(|(_, operator)| self.eat(operator.symbol()))
            else {
                return Ok(left);
            };
            let right = self.binary(level + 1)?;
            left = Expr::new(ExprKind::Binary(operator, Box::new([left, right])), location)?;
        }
    }

    /// A power binds tighter than a sign on its left, and looser than one on its right.
    fn signed(&mut self) -> Fallible<Expr> {
        let mut location = self.location();
        let sign = SIGNS.into_iter().find(|(symbol, ..)| self.eat(symbol));
        let left = match sign {
            Some((_, left, _)) => Expr::new(ExprKind::Constant(RuleValue::Number(left)), location)?,
            None => self.primary()?,
        };
        if sign.is_none() {
            location = self.location();
            if !self.eat("**") {
                return Ok(left);
            }
        }
        let operands = Box::new([left, self.nested(Self::signed)?]);
        if let Some(("~", ..)) = sign {
            check_complement(&operands[1])?;
        }
        let operator = sign.map_or(Operator::Power, |(.., operator)| operator);
        Expr::new(ExprKind::Binary(operator, operands), location)
    }
}
