//! A running `nim-solver`, which is killed when the test ends.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};

use serde_json::Value;

use super::{Connection, Response, wait_until};

/// The binary, with none of the settings that the environment of the tests may hold.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nim-solver"));
    for (name, _) in std::env::vars_os() {
        let name = name.to_string_lossy();
        if name.starts_with("NIM_SOLVER_") || ["HOST", "PORT", "RUST_LOG"].contains(&&*name) {
            command.env_remove(&*name);
        }
    }
    command
}

pub struct Server {
    pub port: u16,
    process: Child,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// With times so long that a slow machine cannot fail a test, unless `flags` says otherwise.
    pub fn with(flags: &[&str]) -> Self {
        let mut command = command();
        for time in ["DEADLINE", "READ_TIMEOUT", "WRITE_TIMEOUT", "SHUTDOWN_GRACE"] {
            command.env(format!("NIM_SOLVER_{time}_MS"), "600000");
        }
        Self::of(command.args(flags))
    }

    pub fn of(command: &mut Command) -> Self {
        let command = command.args(["--port", "0", "--workers", "2"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.trim().split_once("http://127.0.0.1:").map(|(_, port)| port.parse());
        Self { port: port.expect("the first line holds the address").unwrap(), process }
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.port).unwrap()
    }

    pub fn request(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Response {
        let mut connection = self.connect();
        connection.send(method, target, headers, body.as_ref());
        if method == "HEAD" { connection.receive_head() } else { connection.receive() }
    }

    pub fn get(&self, target: &str) -> Response {
        self.request("GET", target, &[], "")
    }

    pub fn post(&self, target: &str, body: impl AsRef<[u8]>) -> Response {
        self.request("POST", target, &[], body)
    }

    /// Posts, and leaves the reply unread.
    pub fn begin(&self, target: &str, body: impl AsRef<[u8]>) -> Connection {
        let mut connection = self.connect();
        connection.send("POST", target, &[], body.as_ref());
        connection
    }

    /// Each game's example position.
    pub fn examples(&self) -> Vec<Value> {
        let catalogue = self.get("/v1/games").ok();
        catalogue["games"].as_array().unwrap().iter().map(|game| game["example"].clone()).collect()
    }

    /// The value of a series, named without the common prefix.
    pub fn metric(&self, series: &str) -> u64 {
        let prefix = format!("nim_solver_{series} ");
        let page = self.get("/metrics");
        let value = page.text().lines().find_map(|line| line.strip_prefix(&prefix));
        value.unwrap_or_else(|| panic!("no {series} in {}", page.text())).parse().unwrap()
    }

    pub fn wait_for(&self, series: &str, value: u64) {
        wait_until(&format!("{series} is {value}"), || self.metric(series) == value);
    }

    #[cfg(unix)]
    pub fn send_sigterm(&self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[cfg(unix)]
    pub fn exit_status(&mut self) -> ExitStatus {
        wait_until("the server exits", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }

    /// Kills the server, and gives what it logged.
    pub fn into_log(mut self) -> String {
        self.process.kill().unwrap();
        let mut log = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
