//! The manual says what the service does.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Response, Server, command};

fn page(path: impl AsRef<Path>) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The language and text of each fenced block.
fn code_blocks(markdown: &str) -> Vec<(&str, &str)> {
    markdown.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}

/// The words of each `curl` command, up to a `|` or a `>`. A quoted argument may span lines.
fn curl_commands(script: &str) -> Vec<Vec<String>> {
    let (mut commands, mut pending) = (Vec::new(), String::new());
    for line in script.replace("\\\n", " ").lines() {
        if pending.is_empty() && !line.starts_with("curl ") {
            continue;
        }
        pending.extend([line, "\n"]);
        if let Some(words) = shlex::split(&pending) {
            let arguments = words.into_iter().skip(1);
            commands.push(arguments.take_while(|word| word != "|" && word != ">").collect());
            pending.clear();
        }
    }
    assert!(pending.is_empty(), "an unclosed quote in {pending}");
    commands
}

fn run_curl(server: &Server, arguments: &[String]) -> Response {
    let (mut method, mut target, mut data, mut headers) = (None, None, Vec::new(), Vec::new());
    let mut fields = Vec::new();
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        match word {
            "-d" | "--data" | "--data-binary" | "--json" => data.extend(words.next()),
            "-H" => headers.extend(words.next().and_then(|header| header.split_once(": "))),
            "-X" => method = words.next(),
            "-G" => method = Some("GET"),
            "--data-urlencode" => {
                fields.extend(words.next().and_then(|field| field.split_once('=')))
            }
            "-s" | "-i" | "-g" => {}
            url => {
                let path = url.trim_start_matches("http://").strip_prefix("localhost:8080");
                target = Some(path.unwrap_or_else(|| panic!("cannot run curl with {url}")));
            }
        }
    }
    let method = method.unwrap_or(if data.is_empty() { "GET" } else { "POST" });
    let (target, body) = (target.expect("an address"), data.join("&"));
    if method == "GET" && !fields.is_empty() {
        let query = form_urlencoded::Serializer::new(body).extend_pairs(fields).finish();
        return server.get(&format!("{target}?{query}"));
    }
    server.request(method, target, &headers, &body)
}

/// An object may leave out keys, and a list may be cut short by a last item that starts "...".
fn is_part_of(shown: &Value, real: &Value) -> bool {
    match (shown, real) {
        (Value::Object(shown), Value::Object(real)) => shown
            .iter()
            .all(|(key, shown)| real.get(key).is_some_and(|real| is_part_of(shown, real))),
        (Value::Array(shown), Value::Array(real)) => {
            let cut = shown.last().and_then(Value::as_str).is_some_and(|s| s.starts_with("..."));
            let shown = &shown[..shown.len() - usize::from(cut)];
            (shown.len() == real.len() || cut && shown.len() < real.len())
                && shown.iter().zip(real).all(|(shown, real)| is_part_of(shown, real))
        }
        _ => shown == real,
    }
}

fn json_values(text: &str) -> Value {
    serde_json::Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect()
}

/// Runs a page's examples, and counts them.
fn run_examples(server: &Server, path: &Path) -> usize {
    let markdown = page(path);
    let blocks = code_blocks(&markdown);
    let mut count = 0;
    for (index, (_, script)) in blocks.iter().enumerate().filter(|(_, block)| block.0 == "sh") {
        let commands = curl_commands(script);
        for (place, arguments) in commands.iter().enumerate() {
            let response = run_curl(server, arguments);
            let context =
                format!("{}: curl {arguments:?} gives {}", path.display(), response.text());
            match blocks.get(index + 1) {
                Some(("json", shown)) if place + 1 == commands.len() => {
                    let real = json_values(response.text());
                    assert!(is_part_of(&json_values(shown), &real), "{context}");
                }
                _ => assert_eq!(response.status, 200, "{context}"),
            }
        }
        count += commands.len();
    }
    count
}

#[test]
fn every_curl_example_gives_what_is_shown() {
    let server = Server::start();
    assert!(run_examples(&server, Path::new("README.md")) > 0);
    for folder in ["docs", "docs/internals"] {
        assert!(pages_in(folder).map(|path| run_examples(&server, &path)).sum::<usize>() > 0);
    }
}

fn pages_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut links = 0;
    for path in [".", "docs", "docs/internals"].into_iter().flat_map(pages_in) {
        let markdown = page(&path);
        let prose: String = markdown.split('`').step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_heading = |line: &str| line.starts_with('#') && anchor(line) == heading;
            let is_found =
                file.exists() && (heading.is_empty() || page(&file).lines().any(is_heading));
            assert!(is_found, "{} links to {target}", path.display());
            links += 1;
        }
    }
    assert!(links > 50, "{links}");
}

#[test]
fn the_table_of_limits_agrees_with_the_catalogue() {
    let catalogue = Server::of(&mut command()).get("/v1/games").ok();
    let games = catalogue["games"].as_array().unwrap();
    let mut served = BTreeSet::new();
    for owner in games.iter().chain([&catalogue]) {
        for limit in owner["limits"].as_array().unwrap() {
            let game = owner["game"].as_str().unwrap_or("all");
            served.insert((limit["name"].as_str().unwrap(), game, limit["value"].to_string()));
        }
    }

    let markdown = page("docs/limits.md");
    let mut documented = BTreeSet::new();
    for row in markdown
        .lines()
        .skip_while(|line| !line.starts_with("|---"))
        .skip(1)
        .take_while(|line| line.starts_with('|'))
    {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        for game in cells[2].split(", ") {
            documented.insert((cells[1], game.trim_matches('`'), cells[3].replace(',', "")));
        }
    }
    let differences: Vec<_> = served.symmetric_difference(&documented).collect();
    assert!(differences.is_empty(), "in only one of docs/limits.md and /v1/games: {differences:?}");
}
