//! Real requests and replies against the OpenAPI spec.

use std::collections::{BTreeSet, HashMap};

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::{Value, json};

use crate::support::{NIM, Response, Server};

struct Checked {
    server: Server,
    spec: Value,
    validators: HashMap<String, (Schemas, SchemaIndex)>,
}

impl Checked {
    fn start() -> Self {
        let server = Server::start();
        Self { spec: server.get("/openapi.json").ok(), server, validators: HashMap::new() }
    }

    fn resolve<'a>(&'a self, value: &'a Value) -> &'a Value {
        value["$ref"].as_str().map_or(value, |target| self.spec.pointer(&target[1..]).unwrap())
    }

    fn operation(&self, method: &str, target: &str) -> &Value {
        &self.spec["paths"][target.split('?').next().unwrap()][method]
    }

    fn faults(&mut self, mut schema: Value, instance: &Value) -> Vec<String> {
        assert!(schema.is_object(), "the spec has no schema for {instance}");
        let (schemas, root) = self.validators.entry(schema.to_string()).or_insert_with(|| {
            schema["components"] = self.spec["components"].clone();
            let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
            compiler.add_resource("urn:checked", schema).unwrap();
            let root = compiler.compile("urn:checked", &mut schemas).unwrap();
            (schemas, root)
        });
        schemas.validate(instance, *root).err().iter().map(|error| format!("{error:#}")).collect()
    }

    fn check_reply(&mut self, method: &str, target: &str, response: &Response) {
        let documented = &self.operation(method, target)["responses"][response.status.to_string()];
        let content =
            &self.resolve(documented)["content"][response.header("content-type").unwrap()];
        let faults = self.faults(content["schema"].clone(), &response.json());
        assert!(faults.is_empty(), "{target} gives {}: {faults:#?}", response.text());
    }

    fn request_faults(&mut self, target: &str, body: &Value) -> Vec<String> {
        let content = &self.operation("post", target)["requestBody"]["content"]["application/json"];
        self.faults(content["schema"].clone(), body)
    }

    fn post(&mut self, target: &str, body: &Value) -> Value {
        assert_eq!(self.request_faults(target, body), [""; 0], "{target} with {body}");
        let response = self.server.post(target, body.to_string());
        self.check_reply("post", target, &response);
        response.ok()
    }

    fn get(&mut self, target: &str) -> Value {
        let response = self.server.get(target);
        self.check_reply("get", target, &response);
        response.ok()
    }

    /// Asks about `position` on every route that takes one, and plays every move listed.
    fn post_everywhere(&mut self, position: &Value, query: &str) {
        let analysis = self.post(&format!("/v1/solve?explain=true&{query}"), position);
        self.post(&format!("/v1/line?{query}"), &analysis["position"]);
        self.post(&format!("/v1/batch?{query}"), &json!([position]));
        for entry in self.post(&format!("/v1/moves?{query}"), position)["moves"].as_array().unwrap()
        {
            let play = json!({"position": position, "move": entry["move"]});
            self.post(&format!("/v1/play?explain=true&{query}"), &play);
        }
    }
}

#[test]
fn the_committed_spec_is_current() {
    let committed = include_str!("../../openapi/openapi.json").replace("\r\n", "\n");
    let fresh = Server::start().get("/openapi.json").text() == committed;
    assert!(fresh, "it is stale: run `cargo run -- openapi > openapi/openapi.json`");
}

#[test]
fn every_game_fits_on_every_route() {
    let mut api = Checked::start();
    for game in api.get("/v1/games")["games"].as_array().unwrap() {
        for play in game["plays"].as_array().unwrap() {
            let mut position = game["example"].clone();
            position["play"] = play.clone();
            api.post_everywhere(&position, "limit=30");
            api.post_everywhere(&position, "limit=1&positions=false");
        }
    }
}

#[test]
fn other_forms_of_input_and_large_numbers_fit() {
    let (mut api, huge) = (Checked::start(), 1_000_000_000_000_000_000u64);
    for position in [
        json!({"game": "nim", "heaps": []}),
        json!({"game": "nim", "heaps": vec![huge.to_string(); 21]}),
        json!({"game": "circular_nim", "circles": ["oo..ooo.", 4], "rows": [2], "max_take": 2}),
        json!({"game": "twenty_one", "target": huge, "max_step": huge / 7}),
        json!({"game": "poker_nim", "heaps": [huge, 3], "right_cache": huge, "to_move": "right"}),
        json!({"game": "northcott", "board": ["B...R...", ".B.R...."], "to_move": "red"}),
        json!({"game": "northcott", "rows": [{"blue": 1, "red": huge}], "width": huge + 2}),
        json!({"game": "kayles", "heaps": [huge]}),
        json!({"game": "wythoff", "heaps": [huge, huge / 3]}),
        json!({"game": "fibonacci_nim", "heap": huge}),
        json!({"game": "sum", "parts": [{"game": "sum", "parts": [{"game": "nim", "heaps": [huge]}]}]}),
    ] {
        api.post_everywhere(&position, "limit=2");
        api.post_everywhere(&position, "limit=2");
    }
}

#[test]
fn the_get_routes_fit() {
    let mut api = Checked::start();
    api.get("/healthz");
    api.get("/v1/solve?game=nim&heaps=3,4,5");
    for game in api.get("/v1/games")["games"].as_array().unwrap() {
        let Some(fields) = game["sequence_fields"].as_array() else { continue };
        let mut link = format!("/v1/sequence?game={}", game["game"].as_str().unwrap());
        for name in fields.iter().map(|name| name.as_str().unwrap()) {
            if let Some(value) = game["example"].get(name) {
                let value = value.to_string().replace(['"', '[', ']'], "");
                link += &format!("&{name}={}", value.replace('+', "%2B").replace(' ', "+"));
            }
        }
        api.get(&link);
    }
    api.get("/v1/sequence?game=nim&from=1000000000000000000");
    api.get("/v1/sequence?game=nim&min_take=2&max_take=1000000000000000000");
    api.get("/v1/quotient?game=octal&code=0.75");
}

#[test]
fn strategies_fit() {
    let mut api = Checked::start();
    let squares = json!({"game": "custom", "recipe": "subtract_a_square", "heaps": [5]});
    let wythoff = json!({"game": "wythoff", "heaps": [1, 2]});
    let nim = json!({"game": "nim", "heaps": [1, 2]});
    api.post("/v1/strategy", &json!({"position": nim}));
    for (position, claim) in [
        (&nim, "n in (1, 10**18)"),
        (&nim, "n == 1 and 2**n"),
        (&nim, "n == 1 and n > 0 or 2**n < 0"),
        (&wythoff, "a == b"),
        (&squares, "n % 5 == 0"),
    ] {
        api.post("/v1/strategy", &json!({"position": position, "claim": claim}));
    }
}

#[test]
fn errors_fit() {
    let mut api = Checked::start();
    let past_a_limit = r#"{"game":"grundys_game","heaps":[1000000000000]}"#;
    for (target, body) in [
        ("/v1/solve", "{"),
        ("/v1/moves?limit=x", NIM),
        ("/v1/line", r#"{"game":"nim","heaps":[-1]}"#),
        ("/v1/play", NIM),
        ("/v1/solve", past_a_limit),
        ("/v1/batch", "[7]"),
    ] {
        let response = api.server.post(target, body);
        assert!(response.text().contains(r#""code":"#));
        api.check_reply("post", target, &response);
    }
    let response = api.server.request("POST", "/v1/solve", &[("Content-Encoding", "br")], NIM);
    api.check_reply("post", "/v1/solve", &response);
}

#[test]
fn the_spec_refuses_what_is_not_a_position() {
    let mut api = Checked::start();
    for body in [
        json!({"game": "nim"}),
        json!({"game": "nim", "heaps": [-1]}),
        json!({"game": "nim", "heaps": [1], "misere": false}),
        json!({"game": "wythoff", "heaps": [1, 2, 3]}),
        json!({"game": "chess"}),
    ] {
        assert!(!api.request_faults("/v1/solve", &body).is_empty(), "{body}");
    }
}

#[test]
fn each_game_has_a_named_example_that_works() {
    let mut api = Checked::start();
    let names = |map: &Value| map.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    let games = names(&api.spec["components"]["schemas"]["Position"]["discriminator"]["mapping"]);
    assert_eq!(games.len(), api.server.examples().len());
    for path in ["/v1/solve", "/v1/moves", "/v1/play", "/v1/line", "/v1/batch"] {
        let body = &api.operation("post", path)["requestBody"]["content"]["application/json"];
        let examples = body["examples"].clone();
        let shown: Vec<_> = names(&examples).iter().map(|name| name[3..].to_owned()).collect();
        let has_all = shown[0] == "nim" && BTreeSet::from_iter(shown) == games;
        assert!(path == "/v1/batch" || has_all, "{path}");
        for example in examples.as_object().unwrap().values() {
            api.post(path, &api.resolve(example)["value"].clone());
        }
    }
}

#[test]
fn every_operation_is_described_and_has_real_samples() {
    let mut api = Checked::start();
    let spec = api.spec.clone();
    let values = |map: &Value| map.as_object().unwrap().values().cloned().collect::<Vec<_>>();
    let mut codes = BTreeSet::new();
    for operation in values(&spec["paths"]).iter().flat_map(values) {
        let id = &operation["operationId"];
        let parameters = operation["parameters"].as_array().into_iter().flatten();
        for part in parameters.chain([&operation]) {
            assert!(
                part["description"].as_str().is_some_and(|text| text.len() > 9),
                "{id}: {part}"
            );
        }
        for response in values(&operation["responses"]) {
            let response = api.resolve(&response).clone();
            for content in response.get("content").map(values).unwrap_or_default() {
                let named = content.get("examples").map(values).unwrap_or_default();
                let named = named.iter().map(|example| &example["value"]);
                let samples: Vec<_> = named.chain(content.get("example")).collect();
                assert!(!samples.is_empty(), "{id} has no sample of {}", response["description"]);
                for sample in samples {
                    assert_eq!(api.faults(content["schema"].clone(), sample), [""; 0], "{id}");
                    codes.extend(sample["code"].as_str().map(str::to_owned));
                }
            }
        }
    }
    for response in values(&spec["components"]["responses"]) {
        let words: Vec<_> = response["description"].as_str().unwrap().split('`').collect();
        for named in words.windows(2).filter(|pair| pair[1].starts_with(':')) {
            assert!(codes.contains(named[0]), "there is no sample of {}", named[0]);
        }
    }
}

/// The JSON pointers of the numbers and lists in `value`.
fn numbers_and_lists(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            for (key, value) in fields {
                numbers_and_lists(value, format!("{pointer}/{key}"), found);
            }
        }
        Value::Array(items) => {
            items
                .iter()
                .take(1)
                .for_each(|item| numbers_and_lists(item, format!("{pointer}/0"), found));
            found.push(pointer);
        }
        Value::Number(_) => found.push(pointer),
        _ => {}
    }
}

/// Puts values at and past the usual bounds in each field of each game's example, in turn.
#[test]
fn the_spec_and_the_service_agree_on_bounds() {
    // What these may be depends on other fields, which no schema can say.
    let relative = [
        "/rows/0/blue",
        "/rows/0/red",
        "/width",
        "/target",
        "/max_step",
        "/heaps/0",
        "/steps/0",
        "/left_cache",
        "/right_cache",
        "/edges/0/0",
        "/edges/0/1",
        "/ground",
        "/ground/0",
    ];
    let (mut api, mut refused) = (Checked::start(), 0);
    for example in api.server.examples() {
        let position = api.post("/v1/solve", &example)["position"].take();
        let mut pointers = Vec::new();
        numbers_and_lists(&position, String::new(), &mut pointers);
        for pointer in pointers {
            let trials = match position.pointer(&pointer).unwrap() {
                Value::Array(items) => [0, 1, 2, 3]
                    .map(|length| items.iter().cycle().take(length).cloned().collect())
                    .to_vec(),
                // The validator compares as floats, in which 2^63 is no more than 2^63 - 1.
                _ => [0, 1, 32, 33, 10_001, 1_000_001, i64::MAX as u64, (1 << 63) + 2048]
                    .map(Value::from)
                    .to_vec(),
            };
            for trial in trials {
                let mut changed = position.clone();
                *changed.pointer_mut(&pointer).unwrap() = trial;
                let is_allowed = api.request_faults("/v1/solve", &changed).is_empty();
                let read = nim_solver::Position::from_json(changed.to_string());
                refused += usize::from(!is_allowed);
                match read {
                    Ok(_) => assert!(is_allowed, "only the spec refuses {changed}"),
                    Err(error) => {
                        let is_relative =
                            relative.contains(&&*pointer) && !error.to_string().contains("too ");
                        assert!(
                            !is_allowed || is_relative,
                            "only the service refuses {changed}: {error}"
                        );
                    }
                }
            }
        }
    }
    assert!(refused > 30, "{refused}");
}

#[test]
fn the_spec_and_the_service_agree_on_text_and_optional_fields() {
    let mut api = Checked::start();
    let nim = |key: &str, value| json!({"game": "nim", "heaps": [1], key: value});
    let board = |row| json!({"game": "northcott", "board": [row]});
    let token = |name: &str| json!({"game": "graph", "edges": [], "tokens": [name]});
    let recipe = |name| json!({"game": "custom", "heaps": [1], "recipe": name});
    let constant =
        |c| json!({"game": "custom", "heaps": [], "rules": "n + c", "constants": {"c": c}});
    let heaps = |count| json!({"game": "nim", "heaps": vec![0; count]});
    let search = |test| json!({"position": {"game": "21"}, "where": test});
    for (path, good, bad) in [
        ("/v1/solve", nim("min_take", 1), nim("min_take", 0)),
        ("/v1/solve", nim("max_take", 1), nim("max_take", 0)),
        ("/v1/solve", board(".r.B"), board(".B.B")),
        ("/v1/solve", token("a"), token("")),
        ("/v1/solve", token(&"é".repeat(200)), token(&"é".repeat(201))),
        ("/v1/solve", recipe("subtract_a_square"), recipe("x")),
        ("/v1/solve", constant("-7"), constant("x")),
        ("/v1/solve", heaps(500_000), heaps(500_001)),
        ("/v1/positions", search(json!({"grundy": 1})), search(json!({"value": 1}))),
        ("/v1/positions", search(json!({"grundy": {}})), search(json!({"grundy": {"top": 1}}))),
    ] {
        for (body, is_good) in [(good, true), (bad, false)] {
            let verdicts = (
                api.request_faults(path, &body).is_empty(),
                api.server.post(path, body.to_string()).status == 200,
            );
            assert_eq!(verdicts, (is_good, is_good), "{:.200}", body.to_string());
        }
    }
}

#[test]
fn the_spec_and_the_service_agree_on_parameters() {
    let mut api = Checked::start();
    for (link, name, values) in [
        ("/v1/solve?game=21", "max_step", json!([0, 1])),
        ("/v1/solve?game=21", "format", json!(["text", "csv"])),
        ("/v1/solve?game=21", "limit", json!([10_000, 10_001])),
        ("/v1/solve?game=nim&heaps=1", "min_take", json!([0, 1])),
        ("/v1/solve?game=northcott&board=BR", "width", json!([0, 2])),
        ("/v1/sequence?game=nim", "max_take", json!([0, 1, 50])),
        ("/v1/sequence?game=nim", "format", json!(["text", "csv"])),
        ("/v1/sequence?game=octal", "code", json!(["0.77", "0.8"])),
        ("/v1/quotient?game=octal&code=0.75", "format", json!(["text", "csv"])),
        ("/v1/quotient?game=octal&code=0.75", "play", json!(["misere", "normal"])),
    ] {
        let parameters = api.operation("get", link)["parameters"].as_array().unwrap();
        let schema = parameters.iter().find(|it| it["name"] == name).unwrap()["schema"].clone();
        for value in values.as_array().unwrap() {
            let link = format!("{link}&{name}={value}").replace('"', "");
            let is_allowed = api.faults(schema.clone(), value).is_empty();
            assert_eq!(is_allowed, api.server.get(&link).status == 200, "{link}");
        }
    }
}

#[test]
fn every_member_of_a_union_has_a_title() {
    let api = Checked::start();
    for (name, schema) in api.spec["components"]["schemas"].as_object().unwrap() {
        let members = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array());
        for member in members.flatten() {
            assert!(api.resolve(member)["title"].is_string(), "{name}: {member}");
        }
    }
}

#[test]
fn every_integer_has_a_format_and_every_field_a_description() {
    fn check(value: &Value, pointer: &str) {
        let is_integer = value["type"] == "integer" || value["type"][0] == "integer";
        assert!(!is_integer || value["format"].is_string(), "{pointer} has no format");
        for (name, field) in value["properties"].as_object().into_iter().flatten() {
            assert!(field.to_string().contains(r#""description":"#), "{pointer}: describe {name}");
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            check(inner, &format!("{pointer}/{key}"));
        }
        value.as_array().into_iter().flatten().for_each(|inner| check(inner, pointer));
    }
    check(&Checked::start().spec, "");
}

/// Swagger UI fills a form with the examples and defaults, whichever game is then chosen.
#[test]
fn the_get_forms_work_as_they_are_and_fill_in_no_field_of_a_game() {
    let mut api = Checked::start();
    let games = api.get("/v1/games")["games"].as_array().unwrap().clone();
    let fields: Vec<_> = games.iter().flat_map(|game| game["fields"].as_array().unwrap()).collect();
    for path in ["/v1/solve", "/v1/sequence"] {
        let mut link = format!("{path}?");
        for parameter in api.operation("get", path)["parameters"].as_array().unwrap() {
            if let Some(value) = parameter.get("example").or(parameter["schema"].get("default")) {
                assert!(
                    fields.iter().all(|field| field["name"] != parameter["name"]),
                    "{parameter}"
                );
                link += &format!("{}={value}&", parameter["name"]).replace('"', "");
            }
        }
        api.get(&link);
    }
}

#[test]
fn a_route_opens_on_the_request_of_its_sample_reply_and_offers_only_its_own_refusals() {
    let api = Checked::start();
    for route in ["solve", "moves", "play", "line", "review", "positions", "strategy"] {
        let path = format!("/v1/{route}");
        let operation = api.operation("post", &path);
        let examples = &operation["requestBody"]["content"]["application/json"]["examples"];
        let first = api.resolve(examples.as_object().unwrap().values().next().unwrap());
        let reply = api.server.post(&path, first["value"].to_string()).ok();
        let sample = &operation["responses"]["200"]["content"]["application/json"]["example"];
        for pointer in ["/position", "/analysis/position", "/positions/0", "/lost"] {
            assert_eq!(reply.pointer(pointer), sample.pointer(pointer), "{path}");
        }
        let refusals = api.resolve(&operation["responses"]["422"]).to_string();
        assert_eq!(
            refusals.contains("illegal_move"),
            ["play", "review"].contains(&route),
            "{path}"
        );
    }
}
