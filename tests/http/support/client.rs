//! HTTP/1.1 by hand, because the tests need to stall, to read slowly and to hang up.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use serde_json::Value;

use super::PATIENCE;

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(port: u16) -> io::Result<Self> {
        let stream = TcpStream::connect(("127.0.0.1", port))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        Ok(Self(BufReader::new(stream)))
    }

    pub fn give_up_writing_after(&mut self, time: Duration) {
        self.0.get_ref().set_write_timeout(Some(time)).unwrap();
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.0.get_mut().write_all(bytes.as_ref())
    }

    pub fn send_head(&mut self, method: &str, target: &str, headers: &[(&str, &str)]) {
        let lines: String =
            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        self.write(format!("{method} {target} HTTP/1.1\r\nHost: localhost\r\n{lines}\r\n"))
            .unwrap();
    }

    pub fn send(&mut self, method: &str, target: &str, headers: &[(&str, &str)], body: &[u8]) {
        let length = body.len().to_string();
        self.send_head(method, target, &[headers, &[("Content-Length", &length)]].concat());
        // A refusal may come, and the connection close, before the whole body is out.
        let _ = self.write(body);
    }

    pub fn receive(&mut self) -> Response {
        let mut response = self.receive_head();
        response.body = self.receive_body(&response).expect("a whole body");
        response
    }

    pub fn receive_head(&mut self) -> Response {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            assert!(self.0.read_until(b'\n', &mut head).unwrap() > 0, "no reply came");
        }
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut parsed = httparse::Response::new(&mut headers);
        parsed.parse(&head).unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let headers = parsed.headers.iter().map(|h| (h.name.to_lowercase(), text(h.value)));
        Response { status: parsed.code.unwrap(), headers: headers.collect(), body: Vec::new() }
    }

    pub fn receive_body(&mut self, head: &Response) -> io::Result<Vec<u8>> {
        if head.header("transfer-encoding") != Some("chunked") {
            return self.read(head.header("content-length").map_or(0, |n| n.parse().unwrap()));
        }
        let mut body = Vec::new();
        loop {
            let mut line = String::new();
            self.0.read_line(&mut line)?;
            let length = usize::from_str_radix(line.trim(), 16).map_err(io::Error::other)?;
            body.extend(self.read(length)?);
            self.read(2)?;
            if length == 0 {
                return Ok(body);
            }
        }
    }

    pub fn stop_sending(&self) {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
    }

    pub fn read_to_end(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).unwrap();
        bytes
    }

    /// Waits for the server to hang up, and says whether it did so without sending more.
    pub fn closes(&mut self) -> bool {
        match self.0.read(&mut [0]) {
            Ok(length) => length == 0,
            Err(error) => error.kind() == io::ErrorKind::ConnectionReset,
        }
    }

    fn read(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.0.read_exact(&mut bytes).map(|()| bytes)
    }
}

pub struct Response {
    pub status: u16,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    /// The JSON of a 200.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        assert_eq!(self.header("content-type"), Some("application/json"));
        self.json()
    }

    /// The JSON of a well-formed problem with this status and code.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.json();
        assert_eq!((self.status, problem["code"].as_str()), (status, Some(code)), "{problem}");
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        assert_eq!(problem["status"], status);
        assert_eq!(problem["type"], format!("/docs/#{code}"));
        for field in ["title", "detail"] {
            assert!(problem[field].as_str().is_some_and(|text| !text.is_empty()), "{problem}");
        }
        // The refusals of these two give a size that can be solved, in place of the limit's value.
        let gives_reach = |limit: &&str| ["table_length", "search_heap"].contains(limit);
        if let Some(limit) = problem["limit"].as_str().filter(|limit| !gives_reach(limit)) {
            let stated = format!("(The limit `{limit}` is ");
            assert!(problem["detail"].as_str().unwrap().contains(&stated), "{problem}");
        }
        let has_limit =
            ["limit_exceeded", "body_too_large", "request_timeout", "deadline_exceeded"];
        assert!(!has_limit.contains(&code) || problem["limit"].is_string(), "{problem}");
        assert_eq!(self.header("retry-after").is_some(), status == 503);
        assert!(self.header("x-request-id").is_some());
        problem
    }
}
