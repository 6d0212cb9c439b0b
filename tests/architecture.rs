//! The shape of `src`: imports point one way, and one name means one type.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

/// Each may use only those before it.
const LAYERS: [&str; 10] =
    ["theory", "language", "prover", "store", "typed", "engine", "games", "solver", "api", "cli"];

type ModulePath = Vec<String>;

/// What one file holds, apart from its tests.
#[derive(Default)]
struct Module {
    /// The paths that it passes on with `pub use`.
    exports: Vec<ModulePath>,
    /// The paths in its other `use` lines, and in its code.
    paths: Vec<ModulePath>,
    types: Vec<String>,
}

/// The paths that the tree of a `use` names.
fn expand(tree: &UseTree) -> Vec<ModulePath> {
    match tree {
        UseTree::Path(path) => {
            let under = |rest| [vec![path.ident.to_string()], rest].concat();
            expand(&path.tree).into_iter().map(under).collect()
        }
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(rename) => vec![vec![rename.ident.to_string()]],
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Group(group) => group.items.iter().flat_map(expand).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(line) if matches!(line.vis, Visibility::Inherited) => {
                self.paths.extend(expand(&line.tree));
            }
            Item::Use(line) => self.exports.extend(expand(&line.tree)),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        self.paths.extend((path.segments.len() > 1).then(|| segments.collect()));
        visit::visit_path(self, path);
    }

    /// The path in `pub(in crate::engine)` is no import.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn read_modules(folder: &Path, path: &[String], found: &mut BTreeMap<ModulePath, Module>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let mut path = path.to_vec();
        path.extend((!["mod", "lib"].contains(&name)).then(|| name.to_owned()));
        if name != "tests" && file.is_dir() {
            read_modules(&file, &path, found);
        } else if name != "tests" && file.extension().is_some_and(|extension| extension == "rs") {
            let code = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
            let types = code.items.iter().filter_map(|item| match item {
                Item::Struct(item) => Some(item.ident.to_string()),
                Item::Enum(item) => Some(item.ident.to_string()),
                Item::Trait(item) => Some(item.ident.to_string()),
                _ => None,
            });
            let mut module = Module { types: types.collect(), ..Module::default() };
            module.visit_file(&code);
            found.insert(path, module);
        }
    }
}

fn source() -> BTreeMap<ModulePath, Module> {
    let mut found = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut found);
    found
}

/// The module that defines what `path` names from within `from`, through any re-exports.
fn resolve(source: &BTreeMap<ModulePath, Module>, from: &[String], path: &[String]) -> ModulePath {
    let mut module = from.to_vec();
    for segment in path {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if source.contains_key(&child) => module = child,
            _ => {
                let exports = &source[&module].exports;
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
    let of = |(module, code): (&ModulePath, &Module)| {
        let is_ours = |path: &&ModulePath| {
            let is_child = |first: &String| {
                source.contains_key(&[&module[..], std::slice::from_ref(first)].concat())
            };
            path.first().is_some_and(|first| {
                ["crate", "super", "self"].contains(&&**first) || is_child(first)
            })
        };
        let paths = code.paths.iter().filter(is_ours);
        let used = paths.map(|path| resolve(&source, module, path));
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
        for name in code.types {
            homes.entry(name).or_default().push(module.join("::"));
        }
    }
    assert_eq!(homes["Position"], ["games::position"]);
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
