//! The playground's and Swagger UI's files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Server, command};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_of_the_playground_is_served_from_any_folder() {
    let server = Server::of(command().current_dir(std::env::temp_dir()));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    assert!(server.get("/?game=nim").body == fs::read(folder.join("index.html")).unwrap());
    for file in files_under(&folder) {
        let name = file.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        let path = format!("/assets/{name}");
        let response = server.get(&path);
        assert!(response.body == fs::read(&file).unwrap(), "{path}");
        let content_type = match file.extension().unwrap().to_str().unwrap() {
            "html" => Some("text/html; charset=utf-8"),
            "css" => Some("text/css; charset=utf-8"),
            "js" => Some("text/javascript; charset=utf-8"),
            "svg" => Some("image/svg+xml"),
            _ => None,
        };
        assert!(
            content_type.is_none() || response.header("content-type") == content_type,
            "{path}"
        );
        let known = [("If-None-Match", response.header("etag").unwrap())];
        assert_eq!(server.request("GET", &path, &known, "").status, 304);
    }
}

#[test]
fn pages_may_load_nothing_from_other_hosts() {
    let server = Server::start();
    for path in ["/", "/docs/"] {
        let page = server.get(path);
        assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
        let policy = page.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{policy}");
        assert!(!policy.contains("http") && !policy.contains('*'), "{policy}");
    }
}

#[test]
fn swagger_ui_is_whole_and_has_no_validator() {
    let server = Server::start();
    let redirect = server.get("/docs");
    assert_eq!((redirect.status, redirect.header("location")), (308, Some("docs/")));
    let page = server.get("/docs/");
    let links = ["src=\"", "href=\""].into_iter().flat_map(|key| page.text().split(key).skip(1));
    let files: Vec<_> = links.map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(files.len() >= 3 && files.contains(&"../"), "{files:?}");
    for part in ["<title>nim-solver", "width=device-width"] {
        assert!(page.text().contains(part), "{part}");
    }
    for file in files.into_iter().filter(|link| !link.starts_with('#')) {
        let path = format!("/docs/{file}").replace("/docs/../", "/").replace("/./", "/");
        assert_eq!(server.get(&path).status, 200, "{file}");
    }
    assert!(
        server.get("/docs/swagger-initializer.js").text().contains(r#""validatorUrl": "none""#)
    );
}

#[test]
fn every_code_in_the_manual_has_a_place_on_the_page_that_type_names() {
    let page = Server::start().get("/docs/");
    let manual = include_str!("../../docs/api.md");
    let rows = manual.lines().filter(|line| line.starts_with("| 4") || line.starts_with("| 5"));
    let codes: Vec<_> =
        rows.flat_map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2)).collect();
    assert_eq!(codes.len(), page.text().matches("<tr id=").count());
    for code in codes {
        assert!(page.text().contains(&format!(r#"<tr id="{code}">"#)), "{code}");
    }
}
