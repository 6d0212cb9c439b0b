//! The command line's limits, and how it shows that it is working.
//!
//! A request is first tried within the service's limits, so that it gets the service's reply where
//! there is one. Larger limits alone would not do: a misère position that a quotient answers at once
//! would first be searched for a minute.

use std::sync::LazyLock;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::budget::{Cutoff, Watcher};
use crate::error::Result;
use crate::solver::Request;
use crate::{Limits, Solver};

/// How long a request runs before its progress is shown.
const QUIET_TIME: Duration = Duration::from_millis(500);

/// Declares each limit's flag, and what it is on the second try.
macro_rules! limit_flags {
    ($($name:ident, $env:literal, $second:literal, $help:literal;)*) => {
        #[derive(Debug, Args)]
        #[command(next_help_heading = "Limits, raised to these defaults if the service's are not enough")]
        pub(super) struct LimitFlags {
            $(
                #[arg(long, env = $env, value_name = "N")]
                #[arg(help = concat!($help, " [default: ", $second, "]"))]
                $name: Option<u64>,
            )*
        }

        impl LimitFlags {
            fn limits(&self) -> [Limits; 2] {
                let service = Limits::default();
                [
                    Limits { $($name: self.$name.unwrap_or(service.$name)),* },
                    Limits { $($name: self.$name.unwrap_or($second)),* },
                ]
            }
        }
    };
}

limit_flags! {
    request_work, "NIM_SOLVER_REQUEST_WORK", 60_000_000_000,
        "Units of work for one request; a unit is about a nanosecond";
    table_work, "NIM_SOLVER_TABLE_WORK", 50_000_000_000,
        "Units of work for one table of Grundy values";
    search_states, "NIM_SOLVER_SEARCH_STATES", 10_000_000,
        "Positions that one game-tree search may hold, at about 100 bytes each";
    position_bytes, "NIM_SOLVER_POSITION_BYTES", 1_073_741_824,
        "Bytes for the heaps that custom rules reach";
    listed_bytes, "NIM_SOLVER_LISTED_BYTES", 536_870_912,
        "Bytes for the moves of one heap under custom rules";
    held_values, "NIM_SOLVER_HELD_VALUES", 268_435_456,
        "Values in all the tables that the parts of one sum need";
    request_bytes, "NIM_SOLVER_REQUEST_BYTES", 2_147_483_648,
        "Bytes that all the parts of a position hold at once";
    table_cache_bytes, "NIM_SOLVER_TABLE_CACHE_BYTES", 268_435_456,
        "Bytes of tables kept between requests";
}

/// A solver for each try.
pub(super) struct PatientSolver([(Limits, Solver); 2]);

impl PatientSolver {
    pub fn new(flags: &LimitFlags) -> Self {
        Self(flags.limits().map(|limits| (limits.clone(), Solver::with_limits(limits))))
    }

    /// A refusal at a limit that a flag sets names the flag.
    pub fn answer(&self, mut request: Request) -> Result<Vec<u8>> {
        let [first, second] = &self.0;
        request.options.has_second_try = first.0.request_work < second.0.request_work;
        let answer = match with_progress(first, &request) {
            Err(error) if error.limit().is_some_and(|it| first.0.get(it) < second.0.get(it)) => {
                request.options.has_second_try = false;
                with_progress(second, &request)
            }
            answer => answer,
        };
        answer.map_err(|error| match error.limit().filter(|name| first.0.get(name).is_some()) {
            Some(name) => {
                let remedy = format!("Raise `{name}` with `--{}`.", name.replace('_', "-"));
                error.adding(remedy)
            }
            None => error,
        })
    }
}

fn with_progress((limits, solver): &(Limits, Solver), request: &Request) -> Result<Vec<u8>> {
    // Making a bar costs as much as a small solve, so none is made where it could not be drawn.
    static IS_HIDDEN: LazyLock<bool> = LazyLock::new(|| ProgressBar::no_length().is_hidden());
    if *IS_HIDDEN {
        return solver.answer(request, Cutoff::Never);
    }
    let bar = ProgressBar::new(limits.request_work);
    let template = "{wide_bar} {percent}% of the work allowed, {elapsed}";
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    let shown = bar.clone();
    let watcher = Watcher::new(move |work| {
        if shown.elapsed() > QUIET_TIME {
            shown.set_position(work);
        }
        false
    });
    let answer = solver.answer(request, Cutoff::Watched(watcher, Box::default()));
    bar.finish_and_clear();
    answer
}
