//! Where the service listens.

use std::env;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};

use clap::Args;
use socket2::{Domain, Socket, Type};

const BACKLOG: i32 = 2048;

#[derive(Debug, Clone, Args)]
pub(crate) struct Address {
    /// Address that the service listens on; 0.0.0.0 means every interface. NIM_SOLVER_HOST comes
    /// before HOST
    #[arg(long, env = host_variable(), default_value = "127.0.0.1")]
    pub host: String,
    /// Port that the service listens on; 0 picks a free one. NIM_SOLVER_PORT comes before PORT
    #[arg(long, env = port_variable(), default_value_t = 8080)]
    pub port: u16,
}

/// Other programs, such as conda and tcsh, set `HOST` for their own ends.
fn host_variable() -> &'static str {
    let is_set = env::var_os("NIM_SOLVER_HOST").is_some_and(|host| !host.is_empty());
    if is_set { "NIM_SOLVER_HOST" } else { "HOST" }
}

/// Kubernetes and Docker's links set `NIM_SOLVER_PORT` to `tcp://` and an address, in every
/// container beside a service called `nim-solver`. That is no port to listen on.
fn port_variable() -> &'static str {
    let is_set = env::var("NIM_SOLVER_PORT")
        .is_ok_and(|port| !port.is_empty() && !port.starts_with("tcp://"));
    if is_set { "NIM_SOLVER_PORT" } else { "PORT" }
}

impl Address {
    pub fn bare_host(&self) -> &str {
        self.host.trim_start_matches('[').trim_end_matches(']')
    }

    /// A note for an error message, if the host came from the environment.
    pub fn host_source(&self) -> String {
        let name = host_variable();
        if env::var(name).is_ok_and(|value| value == self.host) {
            return format!(" (the host is from the variable {name}, which --host overrides)");
        }
        String::new()
    }

    pub(super) fn listen(&self) -> io::Result<TcpListener> {
        self.bind().map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "the port is in use; choose another with --port".into(),
                _ => format!("{error}; check --host and --port{}", self.host_source()),
            };
            io::Error::other(format!("cannot listen on {}:{}: {cause}", self.host, self.port))
        })
    }

    fn bind(&self) -> io::Result<TcpListener> {
        let addresses = (self.bare_host(), self.port).to_socket_addrs()?;
        // Of a name's addresses, the IPv4 one is the one that every client can reach.
        let address =
            addresses.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::AddrNotAvailable)?;
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        #[cfg(unix)]
        socket.set_reuse_address(true)?;
        // Connections inherit this. Without it a writer wakes only when a third of a buffer of
        // megabytes is free, and a slow but steady reader looks stalled.
        #[cfg(target_os = "linux")]
        socket.set_tcp_notsent_lowat(64 << 10)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        Ok(socket.into())
    }
}
