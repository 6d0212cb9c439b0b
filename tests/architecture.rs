//! The shape of `src`: imports point one way, and one name means one type.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 8] =
    ["theory", "language", "prover", "engine", "games", "solver", "api", "cli"];

type ModulePath = Vec<String>;

/// The code of each module, without its comments, strings and tests.
fn modules(folder: &Path, path: &[String], found: &mut BTreeMap<ModulePath, String>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let mut path = path.to_vec();
        path.extend((!["mod", "lib"].contains(&name)).then(|| name.to_owned()));
        if name != "tests" && file.is_dir() {
            modules(&file, &path, found);
        } else if name != "tests" && file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            found.insert(path, code.map(|line| format!("{line}\n")).collect());
        }
    }
}

fn source() -> BTreeMap<ModulePath, String> {
    let mut found = BTreeMap::new();
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut found);
    found
}

/// The paths that the tree of a `use` names.
fn expand(tree: &str) -> Vec<ModulePath> {
    let segments = |text: &str| {
        let words = text.split("::").filter_map(|segment| segment.split_whitespace().next());
        words.map(str::to_owned).collect::<Vec<_>>()
    };
    let Some((prefix, rest)) = tree.split_once('{') else { return vec![segments(tree)] };
    let mut depth = 0;
    let branches = rest[..rest.rfind('}').unwrap()].split(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    });
    let leaves = branches.filter(|branch| !branch.trim().is_empty()).flat_map(expand);
    leaves.map(|leaf| [segments(prefix), leaf].concat()).collect()
}

/// What a module's `use` lines name: those that pass a name on, or the others.
fn uses(code: &str, public: bool) -> Vec<ModulePath> {
    let trees = code.split(';').filter_map(|statement| {
        let (before, tree) = statement.rsplit_once("use ")?;
        let before = before.rsplit('\n').next()?.trim();
        (if public { before.starts_with("pub") } else { before.is_empty() }).then_some(tree)
    });
    trees.flat_map(expand).collect()
}

/// The module that defines what `path` names from within `from`, through any re-exports.
fn resolve(source: &BTreeMap<ModulePath, String>, from: &[String], path: &[String]) -> ModulePath {
    let mut module = from.to_vec();
    for segment in path {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if source.contains_key(&child) => module = child,
            _ => {
                let exports = uses(&source[&module], true);
                let export = exports
                    .iter()
                    .find(|export| export.len() > 1 && export.last() == Some(segment));
                return export.map_or(module.clone(), |export| resolve(source, &module, export));
            }
        }
    }
    module
}

/// For each module, those whose items it uses, by a `use` line or by a path in its code.
fn imports() -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let source = source();
    let of = |(module, code): (&ModulePath, &String)| {
        let body = code.split(';').filter(|statement| !statement.contains("use "));
        let words =
            body.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
        let inline = words.filter(|word| word.contains("::")).flat_map(expand);
        let is_ours = |path: &ModulePath| {
            let is_child = |first: &String| {
                source.contains_key(&[&module[..], std::slice::from_ref(first)].concat())
            };
            path.first().is_some_and(|first| {
                ["crate", "super", "self"].contains(&&**first) || is_child(first)
            })
        };
        let paths = uses(code, false).into_iter().chain(inline).filter(is_ours);
        let used = paths.map(|path| resolve(&source, module, &path));
        (module.clone(), used.filter(|used| used != module).collect())
    };
    source.iter().map(of).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    let path = |text: &str| text.split("::").map(str::to_owned).collect::<Vec<_>>();
    assert!(left[&path("games::euclid")].contains(&path("engine::rules")), "imports are found");
    // Drop modules that use none of the rest, or that none uses. A circle is never dropped.
    loop {
        let before = left.clone();
        left.retain(|module, used| {
            used.iter().any(|used| before.contains_key(used))
                && before.values().any(|used| used.contains(module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    let circle: Vec<_> = left.keys().map(|module| module.join("::")).collect();
    assert!(circle.is_empty(), "a circle among {circle:?}");
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let height = |module: &ModulePath| {
        LAYERS.iter().position(|layer| module.first().is_some_and(|first| first == layer))
    };
    for (module, used) in imports().iter().filter(|(module, _)| *module != &["main"]) {
        for used in used {
            assert!(height(used) <= height(module), "{module:?} uses {used:?}");
        }
    }
}

#[test]
fn one_name_means_one_type() {
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    for (module, code) in source() {
        for line in code.lines().filter(|line| !line.starts_with(' ')) {
            let mut words = line
                .split([' ', '<', '(', ':', ';'])
                .skip_while(|word| !["struct", "enum", "trait"].contains(word));
            if let Some(name) = words.nth(1) {
                homes.entry(name.to_owned()).or_default().push(module.join("::"));
            }
        }
    }
    assert_eq!(homes["Position"], ["games::position"]);
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
