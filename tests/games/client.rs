//! The library as a client of the API sees it: JSON in, JSON out.

use nim_solver::{Error, ErrorCode, Limits, Options, Position, Solver};
use serde::Serialize;
use serde_json::Value;

pub struct Client(pub Solver);

impl Client {
    pub fn new() -> Self {
        Self(Solver::new())
    }

    pub fn with_limits(change: impl FnOnce(&mut Limits)) -> Self {
        let mut limits = Limits::default();
        change(&mut limits);
        Self(Solver::with_limits(limits))
    }

    pub fn try_solve(&self, position: &Value, options: &Options) -> Result<Value, Error> {
        self.0.solve(&read(position)?, options).map(to_json)
    }

    pub fn try_moves(&self, position: &Value, options: &Options) -> Result<Value, Error> {
        self.0.moves(&read(position)?, options).map(to_json)
    }

    pub fn try_line(&self, position: &Value, options: &Options) -> Result<Value, Error> {
        self.0.line(&read(position)?, options).map(to_json)
    }

    pub fn try_play(&self, position: &Value, step: &Value) -> Result<Value, Error> {
        let position = read(position)?;
        let step = position.read_move(step.to_string())?;
        self.0.play(&position, &step, &page(0, 0)).map(to_json)
    }

    #[track_caller]
    pub fn solve(&self, position: &Value, options: &Options) -> Value {
        answered(self.try_solve(position, options), position)
    }

    #[track_caller]
    pub fn moves(&self, position: &Value, options: &Options) -> Value {
        answered(self.try_moves(position, options), position)
    }

    #[track_caller]
    pub fn line(&self, position: &Value, options: &Options) -> Value {
        answered(self.try_line(position, options), position)
    }

    #[track_caller]
    pub fn play(&self, position: &Value, step: &Value) -> Value {
        answered(self.try_play(position, step), position)
    }

    /// The solve reply without its list of winning moves.
    #[track_caller]
    pub fn judge(&self, position: &Value) -> Value {
        self.solve(position, &page(0, 0))
    }

    #[track_caller]
    pub fn refusal(&self, position: &Value, code: ErrorCode) -> Error {
        let Err(error) = self.try_solve(position, &bare(0, 1)) else {
            panic!("{} was answered", brief(position));
        };
        assert_eq!(error.code(), code, "{}: {error}", brief(position));
        assert_eq!(error.limit().is_some(), code == ErrorCode::LimitExceeded, "{error}");
        error
    }
}

pub fn read(position: &Value) -> Result<Position, Error> {
    Position::from_json(position.to_string())
}

pub fn page(offset: u128, limit: usize) -> Options {
    let mut options = Options::default();
    options.offset = offset;
    options.limit = limit;
    options
}

/// A page whose entries leave out their positions.
pub fn bare(offset: u128, limit: usize) -> Options {
    let mut options = page(offset, limit);
    options.positions = false;
    options
}

pub fn everything() -> Options {
    page(0, 10_000)
}

pub fn explained() -> Options {
    let mut options = bare(0, 0);
    options.explain = true;
    options
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{} is not a list", brief(value)))
}

#[track_caller]
pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{} is not a count", brief(value)))
}

pub fn numbers(value: &Value) -> Vec<u64> {
    list(value).iter().map(number).collect()
}

/// A count that may pass 2^64, which `to_json` keeps as a string.
#[track_caller]
pub fn wide(value: &Value) -> u128 {
    match value.as_str() {
        Some(digits) => digits.parse().unwrap(),
        None => number(value).into(),
    }
}

/// Short enough for a failure message, even with 100,000 heaps.
pub fn brief(value: &Value) -> String {
    value.to_string().chars().take(400).collect()
}

pub fn to_json(reply: impl Serialize) -> Value {
    serde_json::to_value(&reply).unwrap_or_else(|_| {
        let text = serde_json::to_string(&reply).unwrap();
        serde_json::from_str(&quote_wide_integers(&text)).unwrap()
    })
}

/// `Value` would round an integer past 2^64. Only the value of a key can be that large.
fn quote_wide_integers(text: &str) -> String {
    let quote = |piece: &str| {
        let (digits, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count());
        match digits.parse::<u128>() {
            Ok(integer) if integer > u64::MAX.into() => format!("\"{digits}\"{rest}"),
            _ => piece.to_owned(),
        }
    };
    text.split("\":").map(quote).collect::<Vec<_>>().join("\":")
}

#[track_caller]
fn answered(reply: Result<Value, Error>, position: &Value) -> Value {
    match reply {
        Ok(reply) => reply,
        Err(error) => panic!("{} was refused: {error}", brief(position)),
    }
}
