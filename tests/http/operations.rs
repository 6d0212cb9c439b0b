//! Starting up, request ids, the log and the metrics.

use std::net::TcpListener;

use serde_json::json;

use crate::support::{NIM, Server, command};

#[test]
fn a_port_in_use_is_a_one_line_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = command().env("PORT", &port).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(3), 1), "{error}");
    assert!(error.contains(&port) && error.contains("in use") && output.stdout.is_empty());
}

#[test]
fn a_host_from_the_environment_is_named_and_ours_comes_first() {
    let output = command().env("HOST", "not a host").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("the variable HOST"));
    let server =
        Server::of(command().env("HOST", "not a host").env("NIM_SOLVER_HOST", "127.0.0.1"));
    server.get("/healthz").ok();
}

#[test]
fn our_variable_for_the_port_comes_first_unless_it_is_no_setting() {
    let taken = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [ours, common] = taken.each_ref().map(|it| it.local_addr().unwrap().port().to_string());
    for (value, used) in [(&*ours, &ours), ("", &common), ("tcp://127.0.0.1:1", &common)] {
        let output = command().env("NIM_SOLVER_PORT", value).env("PORT", &common).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.contains(&format!("127.0.0.1:{used}: the port is in use")), "{error}");
    }
}

#[test]
fn an_empty_variable_is_unset() {
    let help = String::from_utf8(command().args(["serve", "--help"]).output().unwrap().stdout);
    let help = help.unwrap().split_whitespace().collect::<String>();
    let names = help.split("[env:").skip(1).map(|rest| rest.split('=').next().unwrap());
    let empty: Vec<_> =
        names.chain(["NIM_SOLVER_HOST", "RUST_LOG"]).map(|name| (name, "")).collect();
    assert!(empty.len() > 20, "{empty:?}");
    let defaults = Server::of(&mut command()).get("/v1/games").ok();
    for arguments in [&[][..], &["serve"]] {
        let server = Server::of(command().envs(empty.clone()).args(arguments));
        assert_eq!(server.get("/v1/games").ok(), defaults);
    }
    assert!(command().envs(empty).args(["solve", NIM]).output().unwrap().status.success());
}

#[test]
fn a_bad_setting_of_the_service_stops_no_other_command() {
    for arguments in [&["openapi"][..], &["solve", NIM]] {
        let mut command = command();
        command.env("PORT", "tcp://x").env("NIM_SOLVER_WORKERS", "many");
        assert!(command.args(arguments).output().unwrap().status.success(), "{arguments:?}");
    }
    assert_eq!(command().env("PORT", "tcp://x").output().unwrap().status.code(), Some(2));
}

#[cfg(unix)]
#[test]
fn the_limit_on_open_files_is_raised_or_else_respected() {
    for (limits, expected) in [("ulimit -Sn 100", 300), ("ulimit -n 200", 152)] {
        let mut shell = std::process::Command::new("sh");
        let script = format!("{limits} && exec \"$0\" --host 127.0.0.1 --connections 300 \"$@\"");
        let server = Server::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_nim-solver")]));
        let listed = format!(r#""name":"connections","value":{expected},"#);
        assert!(server.get("/v1/games").text().contains(&listed), "{limits}");
        for connection in &mut Vec::from_iter((0..140).map(|_| server.begin("/v1/solve", NIM))) {
            connection.receive().ok();
        }
    }
}

#[test]
fn limits_come_from_flags_or_the_environment() {
    let mut command = command();
    command.env("NIM_SOLVER_QUEUE_LENGTH", "7").env("NIM_SOLVER_SEARCH_STATES", "1");
    let catalogue = Server::of(command.args(["--search-states", "1234"])).get("/v1/games").ok();
    for (name, value) in [("queue_length", 7), ("search_states", 1234)] {
        let limits = catalogue["limits"].as_array().unwrap();
        assert_eq!(limits.iter().find(|limit| limit["name"] == name).unwrap()["value"], value);
    }
}

#[test]
fn a_request_id_is_echoed_only_if_it_is_safe() {
    let server = Server::start();
    let id = |offered: &str| {
        let response = server.request("GET", "/healthz", &[("X-Request-Id", offered)], "");
        assert_eq!(response.ok(), json!({"status": "ok"}));
        response.header("x-request-id").unwrap().to_owned()
    };
    assert_eq!(id("trace-1.a_B"), "trace-1.a_B");
    for unsafe_id in ["", "<b>", "a b", "é", &"x".repeat(65)] {
        let given = id(unsafe_id);
        assert!(given.len() == 16 && given.bytes().all(|byte| byte.is_ascii_hexdigit()), "{given}");
        assert_ne!(given, id(unsafe_id));
    }
}

#[test]
fn the_access_log_is_opt_in_and_quotes_the_client() {
    let log_of = |server: Server| {
        server.request("POST", "/v1/solve?limit=%0A\\", &[("X-Request-Id", "mine")], NIM);
        server.into_log()
    };
    assert_eq!(log_of(Server::start()), "");
    let log = log_of(Server::of(command().arg("--access-log").env("RUST_LOG", "warn")));
    assert_eq!(log.lines().count(), 1, "{log}");
    assert!(log.contains(r#"127.0.0.1 "POST /v1/solve?limit=%0A\\" 400 "#), "{log}");
    assert!(log.trim_end().ends_with("id=mine"), "{log}");
}

#[test]
fn metrics_count_under_bounded_labels() {
    let server = Server::start();
    for (index, path) in ["/v1/solve", "/v1/solve", "/v1/solve/"].into_iter().enumerate() {
        server.post(path, NIM);
        server.request(&format!("BREW{index}"), &format!("/secret{index}"), &[], "");
        server.get(&format!("/assets/secret{index}"));
    }
    for (series, value) in [
        (r#"requests_total{route="/v1/solve",method="POST",status="200"}"#, 3),
        (r#"requests_total{route="other",method="other",status="404"}"#, 3),
        (r#"request_duration_seconds_count{route="/v1/solve"}"#, 3),
        (r#"refusals_total{code="not_found"}"#, 6),
        (r#"computations_total{place="worker"}"#, 1),
        ("cache_hits_total", 2),
        ("cache_entries", 1),
    ] {
        assert_eq!(server.metric(series), value, "{series}");
    }
    let page = server.get("/metrics");
    assert!(!page.text().contains("secret") && !page.text().contains("BREW"));
    assert!(page.text().contains("# TYPE nim_solver_billed_work counter\n"));
    assert!(server.metric("billed_work_total") > 0);
    assert!(page.text().ends_with("# EOF\n"));
}
