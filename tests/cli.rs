//! The command line, through the real binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use nim_solver::{Options, Solver};
use serde_json::{Value, json};

const NIM: &str = r#"{"game":"nim","heaps":[5,4,3,4]}"#;

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nim-solver"));
    command.args(arguments).env_remove("HOST").env_remove("PORT");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

struct Ran {
    code: i32,
    out: String,
    errors: String,
}

impl Ran {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.code, self.errors.as_str()), (0, ""));
        self.out
    }
}

fn run_with(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut child = spawn(arguments);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        errors: text(output.stderr),
    }
}

fn run(line: &str) -> Ran {
    run_with(&line.split(' ').collect::<Vec<_>>(), "")
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn help_and_version_say_what_there_is() {
    assert_eq!(run("--version").ok(), format!("nim-solver {}\n", env!("CARGO_PKG_VERSION")));
    let help = run("--help").ok();
    assert!(help.starts_with("Examples:") && !help.contains("--queue-length"), "{help}");
    for word in ["solve", "moves", "line", "games", "sequence", "openapi", "Exit codes"] {
        assert!(help.contains(word), "{word}");
    }
    assert!(run("serve --help").ok().contains("NIM_SOLVER_QUEUE_LENGTH"));
}

#[test]
fn every_example_in_the_help_runs() {
    let help = ["", "solve ", "play ", "review ", "positions ", "strategy "]
        .map(|name| run(&format!("{name}--help")).ok());
    let games = run("games --format text").ok();
    let lines = help.iter().chain([&games]).flat_map(|text| text.lines());
    let examples = lines.filter_map(|line| line.strip_prefix("  nim-solver "));
    let examples: Vec<_> =
        examples.filter(|line| !line.starts_with("serve") && !line.contains('|')).collect();
    assert!(examples.len() > 20);
    for example in examples {
        let words = shlex::split(example).unwrap();
        let ran = run_with(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
        assert!(parsed(&ran.ok()).is_object(), "{example}");
    }
}

#[test]
fn strategy_takes_a_claim_as_a_flag_or_in_the_request() {
    let words = ["strategy", "subtraction", "10", "takes=1,3,4", "--claim", "n % 2 == 0"];
    assert_eq!(
        run_with(&[&words[..], &["--format", "text"]].concat(), "").ok(),
        "In normal play with one heap, the player to move loses exactly when n % 7 is 0 or 2. \
         With several heaps, give each its value, `(0, 1, 0, 1, 2, 3, 2)[n % 7]`. The player to \
         move loses exactly when the xor of those values is 0.\n\n\
         Lost when      n % 7 in (0, 2)\n\
         Grundy value   (0, 1, 0, 1, 2, 3, 2)[n % 7]\n\n\
         The claim is false in normal play. It says that the player to move loses exactly when \
         `n % 2 == 0`, but that player wins at 4.\n"
    );
    let position = json!({"game": "subtraction", "heaps": [10], "takes": [1, 3, 4]});
    let request = json!({"position": position, "claim": "n % 2 == 0"}).to_string();
    assert_eq!(run_with(&["strategy"], request).ok(), run_with(&words, "").ok());
    assert_eq!(parsed(&run("strategy 21 0 --play normal").ok())["lost"]["formula"], "n % 4 == 0");
    assert_eq!(run("strategy euclid 3 4").code, 1);
}

#[test]
fn a_position_may_be_given_in_words() {
    for (words, json) in [
        ("nim 3 4 5 --play normal", r#"{"game":"nim","heaps":[3,4,5],"play":"normal"}"#),
        ("nim 3, 4,5", r#"{"game":"nim","heaps":[3,4,5]}"#),
        ("circular_nim circles=12 rows=5", r#"{"game":"circular_nim","circles":[12],"rows":[5]}"#),
        ("subtraction 9 takes=1 3", r#"{"game":"subtraction","heaps":[9],"takes":[1,3]}"#),
        ("custom rules=n-1;n-3 20 7", r#"{"game":"custom","rules":"n-1;n-3","heaps":[20,7]}"#),
        (
            "nim max-take=3 play=normal 9",
            r#"{"game":"nim","max_take":3,"play":"normal","heaps":[9]}"#,
        ),
        ("wythoff play=misere 3 5", r#"{"game":"wythoff","play":"misere","heaps":[3,5]}"#),
        (
            "hackenbush ground=1 3 edges=[[1,2],[2,3]]",
            r#"{"game":"hackenbush","ground":[1,3],"edges":[[1,2],[2,3]]}"#,
        ),
        ("21 17", r#"{"game":"21","total":17}"#),
        ("21 play=misere --play normal", r#"{"game":"21"}"#),
        (r#"{"game":"21","play":"misere"} --play normal"#, r#"{"game":"21"}"#),
        (r#"{"game":"21","Play":null} --play normal"#, r#"{"game":"21","play":"normal"}"#),
        ("21", r#"{"game":"21"}"#),
        (r#"{"game":"21"} --play normal"#, r#"{"game":"21","play":"normal"}"#),
    ] {
        for command in ["solve", "moves", "line"] {
            assert_eq!(
                run(&format!("{command} {words}")).ok(),
                run(&format!("{command} {json}")).ok()
            );
        }
    }
    for (words, cause) in [
        ("nimm 3", "Did you mean `nim`?"),
        ("nim 1,000", "starts with a zero"),
        ("nim 5.000", "may mean 5000"),
        ("21 1 2", "several values"),
        ("nim 20 max_take=1 3", "several values"),
        ("nim max_take=1, 3", "several values"),
    ] {
        let ran = run(&format!("solve {words}"));
        assert!(ran.code == 1 && ran.errors.contains(cause), "{words}: {}", ran.errors);
    }
}

#[test]
fn a_fault_in_the_json_names_its_line_once() {
    let ran = run_with(&["solve"], format!("{NIM}\n{{oops}}\n"));
    assert!(
        ran.errors.contains("at line 2 column 2") && !ran.errors.contains("line 2:"),
        "{}",
        ran.errors
    );
}

#[test]
fn wrong_arguments_exit_with_2() {
    for line in [
        "--port 99999",
        "--pool-threads 0",
        "--cors-origins example.com",
        "--cors-origins https://example.com/app",
        "--cors-origins https://*.example.com",
        "sovle",
        "solve --limit 10001",
        "sequence",
    ] {
        let ran = run(line);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{line}");
    }
}

#[test]
fn solve_prints_the_same_json_from_an_argument_a_file_or_standard_input() {
    let analysis = Solver::new().solve(&NIM.parse().unwrap(), &Options::default()).unwrap();
    let expected = serde_json::to_string(&analysis).unwrap() + "\n";
    let pretty = serde_json::to_string_pretty(&parsed(NIM)).unwrap();
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/position.json");
    std::fs::write(file, &pretty).unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{NIM}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for ran in [
        run_with(&["solve", NIM], ""),
        run_with(&["solve", file], ""),
        run_with(&["solve", "--file", file], ""),
        run_with(&["solve"], NIM),
        run_with(&["solve", "-"], format!("\n{pretty}\n")),
        run_with(&["solve"], format!("\u{feff}{NIM}\r\n")),
        run_with(&["solve"], utf16),
        run_with(&["solve"], format!("[{NIM}]")),
    ] {
        assert_eq!(ran.ok(), expected);
    }
}

#[test]
fn solve_takes_the_options_of_the_api() {
    let flags = "--limit 1 --offset 1 --no-positions --explain";
    let position =
        r#"{"game":"nim","heaps":[1152921504606846976,1152921504606846976,1152921504606846976]}"#;
    let analysis = parsed(&run(&format!("solve {position} {flags}")).ok());
    assert_eq!(analysis["grundy"], "1152921504606846976");
    assert_eq!(analysis["winning_moves"][0]["move"]["heap"], 1);
    assert!(analysis["winning_moves"][0].get("position").is_none());
    assert_eq!(analysis["next_offset"], 2);
    assert!(analysis["explanation"].is_object());
}

#[test]
fn every_command_quotes_large_integers_unless_it_is_asked_not_to() {
    let big = 1_u64 << 60;
    for (line, pointer) in [
        (format!("solve nim {big}"), "/grundy"),
        (format!("sequence --format json --game nim --from {big}"), "/from"),
        (format!("sequence --format json --game nim --from {big}"), "/values/0"),
        (format!("sequence --format json --game nim --max-take {big}"), "/max_take"),
        (format!("quotient --format json --game nim --max-take {big} --heap 2"), "/max_take"),
    ] {
        for (flag, expected) in [("", json!(big.to_string())), (" --big number", json!(big))] {
            let reply = parsed(&run(&format!("{line}{flag}")).ok());
            assert_eq!(reply.pointer(pointer), Some(&expected), "{line}{flag}");
        }
    }
}

#[test]
fn play_makes_a_move_or_refuses_it() {
    let play =
        |take| run(&format!(r#"play {{"position":{NIM},"move":{{"heap":0,"take":{take}}}}}"#));
    let reply = parsed(&play(2).ok());
    assert_eq!(reply["played"]["wins"], true);
    assert_eq!(reply["analysis"]["position"]["heaps"], json!([3, 4, 3, 4]));
    let ran = play(6);
    assert_eq!((ran.code, &parsed(&ran.out)["error"]["code"]), (1, &json!("illegal_move")));
}

#[test]
fn positions_writes_every_row_of_a_table() {
    let search = r#"{"position":{"game":"21","target":20000,"total":{"min":1,"max":12000}}}"#;
    let table = run(&format!("positions {search} --format csv")).ok();
    assert_eq!(table.lines().count(), 12_001);
    assert!(table.lines().last().unwrap().starts_with("12000,"));
    assert_eq!(run(&format!("positions {search} --format csv --limit 3")).ok().lines().count(), 4);
}

#[test]
fn a_request_past_the_limits_of_the_service_is_tried_with_larger_ones() {
    // Each heap has 8,000 moves of 600 counts, which is past `listed_bytes`.
    let wide = json!({
        "game": "custom", "heaps": [[1]],
        "rules": "(k,) * 600 for k in range(8000) if len(n) == 1",
    });
    let error = Solver::new().solve(&wide.to_string().parse().unwrap(), &Options::default());
    assert!(error.unwrap_err().limit().is_some_and(|limit| limit.ends_with("_bytes")));
    let solve = |flags: &[&str]| {
        run_with(&[&["solve", "--limit", "0", "--no-positions"], flags].concat(), wide.to_string())
    };
    assert_eq!(parsed(&solve(&[]).ok())["winning_move_count"], 8000);
    for flag in ["--listed-bytes", "--position-bytes", "--request-work"] {
        let ran = solve(&[flag, "100000"]);
        assert!(ran.code == 1 && ran.errors.contains(&format!("with `{flag}`")), "{}", ran.errors);
    }
}

#[test]
fn a_refusal_names_only_the_limit_that_its_flag_raises() {
    for command in ["solve", "strategy"] {
        let words = [command, "custom", "rules=n-1;n//3 if n", "100000000000"];
        let ran = run_with(&[&words[..], &["--table-work", "100000"]].concat(), "");
        assert_eq!(parsed(&ran.out)["error"]["limit"], "table_work");
        assert!(ran.errors.contains("Raise `table_work` with `--table-work`"), "{}", ran.errors);
        assert!(!ran.out.contains("proof_work"), "{}", ran.out);
    }
}

#[test]
fn a_million_heaps_or_edges_are_taken() {
    const MILLION: usize = 1_000_000;
    let ask = |command, request: String| {
        let ran = run_with(&[command, "--limit", "0", "--no-positions"], request);
        // The position comes first, and would take long to parse.
        let from = ran.out.rfind(r#""outcome":"#).or(ran.out.find(r#""limit":"#));
        ran.out[from.expect(&ran.errors)..].to_owned()
    };
    let heaps = |count: usize| format!("[{}3]", "1,".repeat(count - 1));
    let nim = |count| format!(r#"{{"game":"nim","play":"normal","heaps":{}}}"#, heaps(count));
    let played = format!(r#"{{"position":{},"move":{{"heap":0,"take":1}}}}"#, nim(MILLION));
    assert!(ask("play", played).starts_with(r#""outcome":"N","grundy":3,"#));
    let custom = format!(r#"{{"game":"custom","rules":"n-1;n-3","heaps":{}}}"#, heaps(MILLION));
    assert!(ask("solve", custom).starts_with(r#""outcome":"P""#));
    let edges = Vec::from_iter((0..MILLION).map(|node| format!("[{},{node}]", node + 1))).join(",");
    let graph = format!(r#"{{"game":"graph","edges":[{edges}],"tokens":[{}]}}"#, MILLION - 1);
    let sum = format!(r#"{{"game":"sum","parts":[{graph}]}}"#);
    assert!(ask("solve", sum).starts_with(r#""outcome":"N","grundy":1,"#));
    assert!(ask("solve", nim(2 * MILLION + 1)).starts_with(r#""limit":"heaps""#));
}

#[test]
fn no_text_of_a_request_can_steer_the_terminal() {
    let name = "a\u{9b}31m\u{202e}b";
    let graph = json!({"game": "graph", "edges": [[name, "c"]], "tokens": [name]});
    let cycle = json!({"game": "sum", "parts": [graph, {"game": "wythoff", "heaps": [5000, 1]}]});
    let run_text = |command, request: Value| {
        let ran = run_with(&[command, "--format", "text", "--explain"], request.to_string());
        let shown = ran.out + &ran.errors;
        assert!(shown.contains("31m") && !shown.contains(['\u{9b}', '\u{202e}']), "{shown:?}");
        shown
    };
    let listed = run_text("positions", json!({"position": graph}));
    assert_eq!(parsed(&listed[listed.find('{').unwrap()..])["tokens"][0], name);
    run_text("positions", json!({"position": cycle}));
    run_text("solve", graph);
    run_text("solve", json!({"game": "21", name: 1}));
}

#[test]
fn a_line_that_is_not_utf_8_is_refused_in_its_place() {
    let latin_1 = b"\n{\"game\":\"kayl\xf6s\",\"heaps\":[3]}\n";
    let ran = run_with(&["solve"], [NIM.as_bytes(), latin_1, NIM.as_bytes()].concat());
    let grundy: Vec<_> = ran.out.lines().map(|line| parsed(line)["grundy"].as_u64()).collect();
    assert_eq!((ran.code, grundy), (1, vec![Some(6), None, Some(6)]));
    assert!(ran.errors.contains("not UTF-8 at line 2 column 14"), "{}", ran.errors);
}

#[test]
fn text_is_for_people() {
    let text = run(&format!("solve {NIM} --format text --explain --limit 2")).ok();
    for line in [
        "The player to move wins (last token loses): take 2 from heap 0.",
        "Grundy value   6",
        "  Take 2 from heap 1, leaving 2.",
        "  ... and more, from --offset 2",
        "  heap 2       011 = 3",
        "  nim-sum      110 = 6",
    ] {
        assert!(text.lines().any(|printed| printed == line), "no {line:?} in {text}");
    }
}

#[test]
fn a_bad_line_gives_an_error_in_its_place_and_exit_code_1() {
    let negative = r#"{"game":"nim","heaps":[-1]}"#;
    for (first, code) in [("{oops", "malformed_json"), (negative, "invalid_position")] {
        let ran = run_with(&["solve"], format!("{first}\n\n{NIM}\r\n{negative}"));
        let replies: Vec<_> = ran.out.lines().map(parsed).collect();
        assert_eq!((ran.code, replies.len()), (1, 3));
        assert_eq!(
            (&replies[0]["error"]["code"], &replies[1]["grundy"]),
            (&json!(code), &json!(6))
        );
        assert!(ran.errors.contains("line 4: /heaps/0: "), "{}", ran.errors);
    }
}

#[test]
fn missing_input_is_an_error() {
    let ran = run("solve no-such-file.json");
    assert!(ran.code == 3 && ran.errors.contains("no-such-file.json"), "{}", ran.errors);
    assert_eq!(run("solve").code, 1);
}

#[test]
fn each_line_is_answered_before_the_next_is_read() {
    let mut child = spawn(&["solve"]);
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for heap in 2..5 {
        writeln!(child.stdin.as_mut().unwrap(), r#"{{"game":"nim","heaps":[{heap}]}}"#).unwrap();
        assert_eq!(parsed(&replies.next().unwrap().unwrap())["grundy"], heap);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_first_line_is_answered_at_once_too() {
    let mut child = spawn(&["solve"]);
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, key) in [("oops", "error"), (&format!(" {NIM}"), "grundy")] {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert!(parsed(&replies.next().unwrap().unwrap()).get(key).is_some(), "{line}");
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_first_line_that_is_cut_short_is_answered_once_later_lines_show_it() {
    for (first, good_lines) in [(r#"{"game":"nim","heaps":[1]"#, 1), (r#"{"heaps":[1,"#, 2)] {
        let mut child = spawn(&["solve"]);
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut next = || parsed(&replies.next().unwrap().unwrap());
        let rest = format!("{NIM}\n").repeat(good_lines);
        write!(child.stdin.as_mut().unwrap(), "{first}\n{rest}").unwrap();
        assert_eq!(next()["error"]["code"], "malformed_json");
        (0..good_lines).for_each(|_| assert_eq!(next()["grundy"], 6));
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    let ran = run("solve /dev/zero");
    assert_eq!((ran.code, &parsed(&ran.out)["error"]["limit"]), (1, &json!("input_bytes")));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let many_moves = json!({"game": "nim", "heaps": vec![2; 1001]}).to_string();
    let endless = ["sequence", "--game", "kayles", "--count", "1000000000000000000"];
    for arguments in [&["solve", &many_moves][..], &endless, &["openapi"]] {
        let mut child = spawn(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_a_command_that_is_process_one() {
    let as_process_one = || {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--pid", "--fork", "--kill-child"]);
        command
    };
    if !as_process_one().arg("true").status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this system does not let us make a namespace for processes");
    }
    let mut parent = as_process_one()
        .args([env!("CARGO_BIN_EXE_nim-solver"), "solve"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // Its input stays open, so after this answer only a signal can end it.
    let mut input = parent.stdin.take().unwrap();
    writeln!(input, "{NIM}").unwrap();
    parent.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let child = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", parent.id()));
    let kill = format!("kill -INT {}", child.unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    // If the signal is ignored, the end of the input makes this a failure and not a hang.
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_secs(60));
        drop(input);
    });
    assert_eq!(parent.wait().unwrap().code(), Some(130));
}

#[test]
fn openapi_prints_the_committed_spec() {
    assert!(run("openapi").ok() == include_str!("../openapi/openapi.json").replace("\r\n", "\n"));
}

#[test]
fn sequence_prints_csv() {
    let csv = run("sequence --game octal --code 0.77 --from 3 --count 3").ok();
    assert_eq!(csv, "heap,value\n3,3\n4,1\n5,4\n");
}

#[test]
fn sequence_says_when_its_values_are_misere_by_default() {
    let ran = run("sequence --game nim --count 2");
    assert_eq!((ran.code, ran.out.as_str()), (0, "heap,value\n0,1\n1,0\n"));
    assert!(ran.errors.contains("misère values"), "{}", ran.errors);
    assert_eq!(run("sequence --game nim --count 2 --play misere").ok(), ran.out);
}

#[test]
fn sequence_prints_the_json_of_the_api() {
    for query in [
        "game=octal&code=0.777&from=5&count=3000",
        "game=kayles&from=1000000000000000000&count=20",
        "game=kayles&play=misere&count=12",
        "game=subtraction&takes=2,5,7&count=0",
        "game=circular_nim&count=50",
        "game=circular_nim&play=normal&max_take=2",
        "game=twenty_one&max_step=4",
        "game=grundys_game",
        "game=custom&recipe=subtract_a_square&play=misere&from=30",
        "game=custom&rules=n//2-1&from=1000000000000000000&count=3",
        "game=custom&rules=n-1;n-2&valid=n!=3&from=4&count=9",
        "game=custom&rules=[n-1,n-2];n-1&coins&count=9",
        "game=nim&from=9223372036854775807&count=1",
    ] {
        let flags = query.replace("max_", "max-").replace('&', " --");
        let printed = parsed(&run(&format!("sequence --format json --big number --{flags}")).ok());
        assert_eq!(printed, json!(Solver::new().sequence(query).unwrap()), "{query}");
    }
}

#[test]
fn sequence_leaves_an_unknown_value_empty() {
    let csv = run("sequence --game kayles --play misere --from 1000 --count 1").ok();
    assert_eq!(csv, "heap,value\n1000,\n");
}

#[test]
fn quotient_prints_text_or_the_json_of_the_api() {
    for query in ["game=octal&code=0.123", "game=dawsons_kayles&heap=24", "game=nim&heap=0"] {
        let printed = run(&format!("quotient --format json --{}", query.replace('&', " --"))).ok();
        assert_eq!(parsed(&printed), json!(Solver::new().quotient(query).unwrap()), "{query}");
    }
    assert!(run("quotient --game kayles").ok().contains("40, of which 9 lost"));
    let ran = run("quotient --game grundys_game --heap 29");
    assert_eq!((ran.code, ran.out.as_str()), (1, ""));
}

#[test]
fn sequence_goes_past_the_limits_of_the_service() {
    let csv = run("sequence --game kayles --count 1000001").ok();
    assert_eq!((csv.lines().count(), csv.lines().last()), (1_000_002, Some("1000000,1")));
}

#[test]
fn sequence_refuses_bad_rules_before_it_prints() {
    for flags in
        ["--game octal", "--game octal --code 0.9", "--game wythoff", "--game nim --takes 1"]
    {
        let ran = run(&format!("sequence {flags}"));
        assert_eq!((ran.code, ran.out.as_str(), ran.errors.lines().count()), (1, "", 1), "{flags}");
    }
}

#[test]
fn health_tells_the_service_from_anything_else() {
    let mut server = spawn(&["serve", "--port", "0"]);
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ran = run(&format!("health --host 0.0.0.0 --port {}", line.rsplit(':').next().unwrap()));
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(ran.ok(), "ok\n");

    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut check = spawn(&["health", "--port", &other.local_addr().unwrap().port().to_string()]);
    let (mut connection, _) = other.accept().unwrap();
    connection.write_all(b"HTTP/1.1 503 Service Unavailable\r\n\r\n").unwrap();
    assert_eq!(check.wait().unwrap().code(), Some(1));
}
