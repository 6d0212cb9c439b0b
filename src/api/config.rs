//! What an operator can set, by flag or environment variable.

use std::time::Duration;

use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use clap::{Args, Command, FromArgMatches, value_parser};

use super::address::Address;
use super::cors;
use crate::Limits;
use crate::limits::Limit;
use crate::solver::catalogue_json;

const MIB: u64 = 1 << 20;

/// A body or reply up to this size is handled on the HTTP worker, outside every byte budget, so
/// that it gets through whatever the large ones are doing.
pub(super) const SMALL_BYTES: usize = 32 << 10;

/// How the service listens and logs, and its limits.
#[derive(Debug, Clone, Args)]
pub(crate) struct Config {
    #[command(flatten)]
    pub address: Address,
    /// Threads that speak HTTP and answer cheap requests [default: one a core, at most 8]
    #[arg(long, env = "NIM_SOLVER_WORKERS", value_name = "N", value_parser = thread_count())]
    pub workers: Option<u64>,
    /// Origins whose pages may call the API, separated by commas; or `*`, or `none`
    #[arg(long, env = "NIM_SOLVER_CORS_ORIGINS", value_name = "ORIGINS", default_value = "*")]
    pub cors_origins: cors::Origins,
    /// Log every request to standard error
    #[arg(long, env = "NIM_SOLVER_ACCESS_LOG", value_parser = BoolishValueParser::new())]
    pub access_log: bool,
    #[command(flatten)]
    pub limits: ServiceLimits,
    #[command(flatten)]
    pub work: WorkLimits,
}

impl Config {
    pub fn workers(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.workers.map_or_else(|| cores().min(8), |workers| workers as usize)
    }
}

fn thread_count() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=256)
}

fn milliseconds() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=86_400_000)
}

fn bytes() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=2048 * MIB)
}

/// Declares each limit once, so that its flag, its help and its catalogue entry cannot differ.
macro_rules! service_limits {
    ($($name:ident, $env:literal, $default:expr, $range:expr, $description:literal;)*) => {
        /// The bounds on what the service takes on at once, and for how long.
        #[derive(Debug, Clone, Args)]
        #[command(next_help_heading = "Limits of the service")]
        pub(crate) struct ServiceLimits {
            $(
                #[arg(long, env = $env, default_value_t = $default, value_parser = $range)]
                #[arg(value_name = "N", help = $description)]
                pub $name: u64,
            )*
        }

        impl ServiceLimits {
            pub fn listed(&self) -> Vec<Limit> {
                vec![$(
                    Limit { name: stringify!($name), value: self.$name, description: $description }
                ),*]
            }
        }
    };
}

service_limits! {
    body_bytes, "NIM_SOLVER_BODY_BYTES", 8 * MIB, bytes(),
        "Bytes in one request body, after inflating";
    pool_threads, "NIM_SOLVER_POOL_THREADS", 2, thread_count(),
        "Costly requests that run at once";
    queue_length, "NIM_SOLVER_QUEUE_LENGTH", 64, value_parser!(u64).range(0..=1_000_000),
        "Costly requests that wait for the pool, and large bodies that wait for memory";
    deadline_ms, "NIM_SOLVER_DEADLINE_MS", 9000, milliseconds(),
        "Milliseconds that one request may wait and compute";
    read_timeout_ms, "NIM_SOLVER_READ_TIMEOUT_MS", 5000, milliseconds(),
        "Milliseconds that a request may stall, or fall behind 64 KiB a second";
    write_timeout_ms, "NIM_SOLVER_WRITE_TIMEOUT_MS", 10_000, milliseconds(),
        "Milliseconds that the reader of a reply may stall, or fall behind 64 KiB a second";
    keep_alive_ms, "NIM_SOLVER_KEEP_ALIVE_MS", 75_000, milliseconds(),
        "Milliseconds that a connection stays open between requests";
    shutdown_grace_ms, "NIM_SOLVER_SHUTDOWN_GRACE_MS", 5000, milliseconds(),
        "Milliseconds that requests have to finish after SIGTERM";
    connections, "NIM_SOLVER_CONNECTIONS", 2048, value_parser!(u64).range(1..=1_000_000),
        "Open connections; more wait to be accepted";
    memory_bytes, "NIM_SOLVER_MEMORY_BYTES", 512 * MIB, value_parser!(u64).range(1..),
        "Bytes that the whole process really holds; near it, the largest request is stopped";
    body_memory_bytes, "NIM_SOLVER_BODY_MEMORY_BYTES", 32 * MIB, bytes(),
        "Bytes held for all the large request bodies in flight";
    reply_memory_bytes, "NIM_SOLVER_REPLY_MEMORY_BYTES", 40 * MIB, bytes(),
        "Bytes held for all the large replies on their way out";
    reply_cache_bytes, "NIM_SOLVER_REPLY_CACHE_BYTES", 32 * MIB, value_parser!(u64),
        "Bytes of replies kept between requests";
}

impl ServiceLimits {
    pub fn deadline(&self) -> Duration {
        Duration::from_millis(self.deadline_ms)
    }

    pub fn read_timeout(&self) -> Duration {
        Duration::from_millis(self.read_timeout_ms)
    }

    pub fn write_timeout(&self) -> Duration {
        Duration::from_millis(self.write_timeout_ms)
    }

    pub fn shutdown_grace(&self) -> Duration {
        Duration::from_millis(self.shutdown_grace_ms)
    }
}

/// The body of `/v1/games` under the default limits, whatever the environment says.
pub(crate) fn default_catalogue_json() -> Vec<u8> {
    let flags = ServiceLimits::augment_args(Command::new("")).mut_args(|flag| flag.env(None));
    let limits = ServiceLimits::from_arg_matches(&flags.get_matches_from([""]));
    catalogue_json(&Limits::default(), &limits.expect("every limit has a default").listed(), true)
}

/// The solver's own [`Limits`].
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Limits of the solver")]
pub(crate) struct WorkLimits {
    /// Units of work for one request; a unit is about a nanosecond
    #[arg(long, env = "NIM_SOLVER_REQUEST_WORK", value_name = "N")]
    #[arg(default_value_t = Limits::default().request_work)]
    request_work: u64,
    /// Units of work for one table of Grundy values
    #[arg(long, env = "NIM_SOLVER_TABLE_WORK", value_name = "N")]
    #[arg(default_value_t = Limits::default().table_work)]
    table_work: u64,
    /// Positions that one game-tree search may hold
    #[arg(long, env = "NIM_SOLVER_SEARCH_STATES", value_name = "N")]
    #[arg(default_value_t = Limits::default().search_states)]
    search_states: u64,
    /// Bytes for the heaps that custom rules reach
    #[arg(long, env = "NIM_SOLVER_POSITION_BYTES", value_name = "N")]
    #[arg(default_value_t = Limits::default().position_bytes)]
    position_bytes: u64,
    /// Bytes for the moves of one heap under custom rules
    #[arg(long, env = "NIM_SOLVER_LISTED_BYTES", value_name = "N")]
    #[arg(default_value_t = Limits::default().listed_bytes)]
    listed_bytes: u64,
    /// Values in all the tables that the parts of one sum need
    #[arg(long, env = "NIM_SOLVER_HELD_VALUES", value_name = "N")]
    #[arg(default_value_t = Limits::default().held_values)]
    held_values: u64,
    /// Bytes that all the parts of a position hold at once
    #[arg(long, env = "NIM_SOLVER_REQUEST_BYTES", value_name = "N")]
    #[arg(default_value_t = Limits::default().request_bytes)]
    request_bytes: u64,
    /// Bytes of tables kept between requests
    #[arg(long, env = "NIM_SOLVER_TABLE_CACHE_BYTES", value_name = "N")]
    #[arg(default_value_t = Limits::default().table_cache_bytes)]
    table_cache_bytes: u64,
}

impl From<&WorkLimits> for Limits {
    fn from(flags: &WorkLimits) -> Self {
        Self {
            request_work: flags.request_work,
            table_work: flags.table_work,
            search_states: flags.search_states,
            position_bytes: flags.position_bytes,
            listed_bytes: flags.listed_bytes,
            held_values: flags.held_values,
            request_bytes: flags.request_bytes,
            table_cache_bytes: flags.table_cache_bytes,
        }
    }
}
