//! Settings from the environment. An empty variable counts as unset, since that is what Compose
//! files and service managers make of a setting that was left blank.

use std::env;

use clap::{Arg, Command};
use log::LevelFilter;

use crate::api::ACCESS_LOG;

/// actix logs an error for each client that misbehaves, which would let anyone fill the log.
const DEFAULT_LOG_FILTER: &str = "warn,actix_http=off,nim_solver=info";

/// The same parser, in which no flag reads a variable that is empty.
pub(super) fn without_empty_variables(parser: Command) -> Command {
    let unless_empty = |flag: Arg| {
        let is_empty = flag.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty());
        // An empty list of origins admits none, whereas the default admits all.
        if is_empty && flag.get_id() != "cors_origins" { flag.env(None) } else { flag }
    };
    parser.mut_args(unless_empty).mut_subcommands(without_empty_variables)
}

pub(super) fn start_log() {
    let is_set = env::var_os("RUST_LOG").is_some_and(|filter| !filter.is_empty());
    env_logger::Builder::from_default_env()
        .parse_filters(if is_set { "" } else { DEFAULT_LOG_FILTER })
        // `--access-log` alone decides whether these lines are written.
        .filter_module(ACCESS_LOG, LevelFilter::Info)
        .init();
}
