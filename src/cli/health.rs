//! `nim-solver health`: a health check for an image that holds no HTTP client.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use clap::Args;

use super::exit::{Exit, refuse};
use crate::api::Address;

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, Args)]
pub(super) struct HealthCommand {
    #[command(flatten)]
    address: Address,
}

impl HealthCommand {
    pub fn run(&self) -> Result<(), Exit> {
        let (Address { host, port }, source) = (&self.address, self.address.host_source());
        let unhealthy = |cause| refuse(format!("{host}:{port} is not healthy: {cause}{source}"));
        let status_line = self.status_line().map_err(|error| unhealthy(error.to_string()))?;
        if !status_line.starts_with("HTTP/1.1 200 ") {
            return Err(unhealthy(format!("it answered {:?}", status_line.trim_end())));
        }
        Ok(writeln!(io::stdout(), "ok")?)
    }

    fn status_line(&self) -> io::Result<String> {
        let mut stream = self.connect()?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream
            .write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
        let mut line = String::new();
        BufReader::new(stream.take(200)).read_line(&mut line)?;
        Ok(line)
    }

    fn connect(&self) -> io::Result<TcpStream> {
        let host = match self.address.bare_host() {
            "0.0.0.0" => "127.0.0.1",
            "::" => "::1",
            host => host,
        };
        let mut attempt = Err(io::ErrorKind::AddrNotAvailable.into());
        for address in (host, self.address.port).to_socket_addrs()? {
            attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
        }
        attempt
    }
}
