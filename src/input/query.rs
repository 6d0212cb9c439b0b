//! The parameters of a query string or a form.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::object::{MAX_MEMBERS, Object};
use super::value::Value;
use crate::error::{Error, Result};
use crate::prose::quoted;

/// Names and values, with percent escapes undone. The values of a name that is given several
/// times are joined with commas.
#[derive(Debug)]
pub(crate) struct Query<'a>(Result<Vec<Parameter<'a>>>);

#[derive(Debug)]
struct Parameter<'a> {
    name: Cow<'a, str>,
    value: Cow<'a, str>,
    is_repeated: bool,
}

type NameAndValue<'a> = (Cow<'a, str>, Cow<'a, str>);

impl<'a> Query<'a> {
    /// A fault in the text is reported by [`Query::object`].
    pub fn parse(query: &'a str) -> Self {
        let pairs = query.strip_prefix('?').unwrap_or(query).split('&');
        Self::of(pairs.filter(|pair| !pair.is_empty()).map(|pair| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            refuse_unencoded(name, value)?;
            Ok((unescaped(name)?, unescaped(value)?))
        }))
    }

    /// From names and values that have no escapes.
    pub fn of(pairs: impl Iterator<Item = Result<NameAndValue<'a>>>) -> Self {
        Self(joined(pairs))
    }

    pub fn object(&self) -> Result<Object<'_>> {
        let parameters = self.0.as_ref().map_err(Error::clone)?;
        let members = parameters.iter().map(|Parameter { name, value, is_repeated }| {
            // PHP and jQuery mark the name of a list with brackets.
            let name = name.strip_suffix("[]").unwrap_or(name);
            (name, if *is_repeated { Value::Repeated(value) } else { Value::Flat(value) })
        });
        Object::from_flat_members(members)
    }
}

/// Stops at one name more than an object may have, which is enough to refuse it.
fn joined<'a>(pairs: impl Iterator<Item = Result<NameAndValue<'a>>>) -> Result<Vec<Parameter<'a>>> {
    let mut parameters = Vec::<Parameter>::new();
    for pair in pairs {
        let (name, value) = pair?;
        if let Some(earlier) = parameters.iter_mut().find(|earlier| earlier.name == name) {
            earlier.value.to_mut().extend([",", &value]);
            earlier.is_repeated = true;
        } else if parameters.len() <= MAX_MEMBERS {
            parameters.push(Parameter { name, value, is_repeated: false });
        } else {
            break;
        }
    }
    Ok(parameters)
}

fn unescaped(text: &str) -> Result<Cow<'_, str>> {
    let decoded = if text.contains('+') {
        percent_decode_str(&text.replace('+', " ")).decode_utf8().map(|it| it.into_owned().into())
    } else {
        percent_decode_str(text).decode_utf8()
    };
    decoded.map_err(|_| {
        Error::invalid_query(format!(
            "The escapes in {} are not UTF-8. Escape the text's UTF-8 bytes, as in `%C3%A8` for \
             `è`, and write a `%` as `%25`.",
            quoted(text)
        ))
    })
}

/// Refuses a value that was not encoded, if decoding could change it.
///
/// `curl -d` sends its argument as typed, so `n + 1` would be read as `n   1`, and `n%20==0` as
/// `n ==0`. No encoder leaves a raw space, or a `%` that starts no escape, so either shows that
/// the value is as typed. A value with no `%` or `+`, such as `3 4 5`, reads the same both ways.
fn refuse_unencoded(name: &str, value: &str) -> Result<()> {
    let starts_escape = |rest: &str| {
        rest.as_bytes().get(..2).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
    };
    let after_percents = || value.split('%').skip(1);
    let cause = if value.contains(['%', '+']) && value.trim().contains(char::is_whitespace) {
        "a raw space beside `%` or `+`"
    } else if !after_percents().all(starts_escape)
        && (value.contains('+') || after_percents().any(starts_escape))
    {
        "a raw `%` beside `+` or an escape"
    } else {
        return Ok(());
    };
    Err(Error::invalid_query(format!(
        "The value of {} has {cause}, so it was not encoded and would be misread. Send it with \
         curl's `--data-urlencode`, or as JSON; or write `%` as `%25`, `+` as `%2B` and a space \
         as `%20`.",
        quoted(name)
    )))
}

#[cfg(test)]
mod tests {
    use super::Query;

    fn value_of(query: &str) -> Result<String, String> {
        let query = Query::parse(query);
        let object = query.object().map_err(|error| error.to_string())?;
        Ok(object.member("v").unwrap().1.raw().to_owned())
    }

    #[test]
    fn a_value_that_has_one_reading_is_read() {
        for (query, value) in [
            ("v=3 4 5", "3 4 5"),
            ("v=3+4%205", "3 4 5"),
            ("v=n-n%3", "n-n%3"),
            ("v=n%2B1+if+n%2520", "n+1 if n%20"),
            ("?&v=mis%C3%A8re&&w", "misère"),
            ("w=a b&v=a%20b", "a b"),
        ] {
            assert_eq!(value_of(query).as_deref(), Ok(value), "{query}");
        }
    }

    #[test]
    fn a_value_that_would_be_misread_is_refused_with_its_cause() {
        for (query, cause) in [
            ("v=n-1;n-2 if n%20==0", "raw space"),
            ("v=n - k for k in range(1, n+1)", "raw space"),
            ("v=n-1\nn-n%20", "raw space"),
            ("v=n-n%3-n%20", "raw `%`"),
            ("v=n%3+1", "raw `%`"),
            ("v=kayl%F6s", "not UTF-8"),
            ("v%FF=1", "not UTF-8"),
        ] {
            let detail = value_of(query).unwrap_err();
            assert!(detail.contains(cause), "{query}: {detail}");
        }
    }
}
