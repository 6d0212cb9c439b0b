//! JSON in which a number may be a range, such as `{"min": 1, "max": 9}`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::names::find_name;
use super::value::Elements;
use super::{Object, ReadOptions, Value};
use crate::error::{Error, Result};
use crate::limits::HEAPS;
use crate::prose::shortened;

/// Deeper than any count of a valid position.
const MAX_DEPTH: usize = 32;

/// How many ranges have their places noted. Only a seed can search more than these.
const MAX_PLACES: usize = 64;

/// One step from a JSON value to a value within it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum PathStep {
    Key(String),
    Index(usize),
}

/// Every count from `min` to `max`, both included.
#[derive(Deserialize)]
struct CountRange {
    min: u64,
    max: u64,
}

/// JSON with a gap for each of its ranges.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Template {
    /// The text without the ranges, and where in it each belongs.
    text: String,
    gaps: Vec<usize>,
    /// In the order in which they are written.
    pub ranges: Vec<RangeInclusive<u64>>,
    /// The path to each of the first ranges.
    pub places: Vec<Vec<PathStep>>,
    /// The path to the value that is being read.
    path: Vec<PathStep>,
    /// The keys whose values hold a range, at any depth.
    ranged_keys: BTreeSet<String>,
    /// How much of the text is the strings of `rules`, less their escapes. Reading that only copies it.
    pub rule_bytes: usize,
}

impl Template {
    pub fn read(value: Value<'_>) -> Result<Self> {
        let mut template = Self::default();
        template.add_object(&Object::of(value, "a position")?)?;
        Ok(template)
    }

    /// The JSON with `counts` for its ranges, written over `json`.
    pub fn fill<'a>(&self, counts: &[u64], json: &'a mut String) -> Value<'a> {
        json.clear();
        let mut copied = 0;
        for (&gap, count) in self.gaps.iter().zip(counts) {
            json.push_str(&self.text[copied..gap]);
            write!(json, "{count}").expect("writing to a string does not fail");
            copied = gap;
        }
        json.push_str(&self.text[copied..]);
        Value::Json(json)
    }

    pub fn has_range_in(&self, names: &[&'static str]) -> bool {
        self.ranged_keys.iter().any(|key| find_name(key, names).is_some())
    }

    /// The bytes of the JSON, apart from its counts.
    pub fn fixed_bytes(&self) -> usize {
        self.text.len()
    }

    fn add_within(&mut self, step: PathStep, value: Value<'_>) -> Result<()> {
        self.path.push(step);
        self.add(value)?;
        self.path.pop();
        Ok(())
    }

    fn add(&mut self, value: Value<'_>) -> Result<()> {
        let json = value.raw();
        if self.path.len() > MAX_DEPTH || !json.contains('{') || json.starts_with('"') {
            self.text.push_str(json);
            return Ok(());
        }
        if json.starts_with('[') {
            self.text.push('[');
            for (index, item) in Elements::of(json).enumerate() {
                self.text.extend((index > 0).then_some(','));
                self.add_within(PathStep::Index(index), item).map_err(|error| error.at(index))?;
            }
            self.text.push(']');
            return Ok(());
        }
        let mut object = Object::of(value, "named values")?;
        let is_end = |(key, _): (&str, _)| find_name(key, &["min", "max"]).is_some();
        if object.members().next().is_none() || !object.members().all(is_end) {
            return self.add_object(&object);
        }
        let CountRange { min, max } = object.read_rest(ReadOptions::of("a range"))?;
        if min > max {
            return Err(Error::invalid(format!(
                "The range is empty: `min` is {min} and `max` {max}."
            )));
        }
        if self.ranges.len() as u64 == HEAPS.value {
            return Err(HEAPS.exceeded("The position has too many ranges."));
        }
        self.places.extend((self.places.len() < MAX_PLACES).then(|| self.path.clone()));
        self.gaps.push(self.text.len());
        self.ranges.push(min..=max);
        Ok(())
    }

    fn add_object(&mut self, object: &Object<'_>) -> Result<()> {
        self.text.push('{');
        for (index, (key, value)) in object.members().enumerate() {
            self.text.extend((index > 0).then_some(','));
            write!(self.text, "{}:", serde_json::Value::from(key))
                .expect("writing to a string does not fail");
            if value.raw().starts_with('"') && find_name(key, &["rules"]).is_some() {
                self.rule_bytes += value.raw().bytes().filter(|&byte| byte != b'\\').count();
            }
            let ranges = self.ranges.len();
            self.add_within(PathStep::Key(shortened(key)), value).map_err(|error| error.at(key))?;
            self.ranged_keys.extend((self.ranges.len() > ranges).then(|| key.to_owned()));
        }
        self.text.push('}');
        Ok(())
    }
}
