//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io::{self, Write};

use crate::prose::printable;

/// Why a command did not succeed. clap itself exits with 2.
#[derive(Debug)]
pub(super) enum Exit {
    /// The reason has been printed.
    Refused,
    Io(io::Error),
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<crate::Error> for Exit {
    fn from(error: crate::Error) -> Self {
        match error.why_no_proof() {
            Some(reason) => refuse(format_args!("{error} Why there is no proof: {reason}")),
            None => refuse(error),
        }
    }
}

/// Writes one line to standard error.
pub(super) fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "nim-solver: {}", printable(&message.to_string()));
}

pub(super) fn refuse(reason: impl Display) -> Exit {
    complain(reason);
    Exit::Refused
}
