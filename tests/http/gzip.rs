//! Compressed requests and replies.

use crate::support::{NIM, Response, Server, gunzip, gzip, many_heaps};

fn post_encoded(server: &Server, encoding: &str, body: impl AsRef<[u8]>) -> Response {
    server.request("POST", "/v1/solve?limit=1", &[("Content-Encoding", encoding)], body)
}

#[test]
fn a_gzip_body_means_what_it_inflates_to() {
    let server = Server::start();
    for body in [NIM.to_owned(), NIM.to_owned() + &" ".repeat(1 << 20), many_heaps(30_000)] {
        let plain = post_encoded(&server, "identity", &body).ok();
        assert_eq!(post_encoded(&server, "GZIP", gzip(&body)).ok(), plain);
    }
    let two_members = [gzip(&NIM[..10]), gzip(&NIM[10..])].concat();
    post_encoded(&server, "gzip", two_members).ok();
}

#[test]
fn the_limit_applies_after_inflating() {
    for limit in [1000, 100_000] {
        let server = Server::with(&["--body-bytes", &limit.to_string()]);
        let padded = |length: usize| gzip(NIM.to_owned() + &" ".repeat(length - NIM.len()));
        post_encoded(&server, "gzip", padded(limit)).ok();
        post_encoded(&server, "gzip", padded(limit + 1)).problem(413, "body_too_large");
        post_encoded(&server, "gzip", padded(500 * limit)).problem(413, "body_too_large");
    }
}

#[test]
fn broken_gzip_and_other_encodings_are_refused() {
    let server = Server::start();
    let whole = gzip(NIM);
    for body in [NIM.as_bytes(), &whole[..whole.len() - 4]] {
        let problem = post_encoded(&server, "gzip", body).problem(400, "malformed_json");
        assert!(problem["detail"].as_str().unwrap().contains("gzip"));
    }
    for encoding in ["br", "deflate", "gzip, gzip"] {
        let response = post_encoded(&server, encoding, NIM);
        response.problem(415, "unsupported_encoding");
        assert_eq!(response.header("accept-encoding"), Some("gzip"));
    }
}

#[test]
fn a_large_reply_is_compressed_for_those_who_ask() {
    let server = Server::start();
    for count in [10_000, 1_000_000] {
        let link = format!("/v1/sequence?game=kayles&count={count}");
        let get = |accepted| server.request("GET", &link, &[("Accept-Encoding", accepted)], "");
        let plain = server.get(&link);
        assert!(plain.header("vary").unwrap().contains("Accept-Encoding"));
        for accepted in ["gzip", "br, GZip;q=0.5", "*"] {
            let packed = get(accepted);
            assert_eq!(packed.header("content-encoding"), Some("gzip"), "{accepted}");
            assert!(packed.body.len() < plain.body.len() / 4 && gunzip(&packed.body) == plain.body);
            assert_eq!(packed.header("etag").unwrap().strip_prefix("W/"), plain.header("etag"));
        }
        for accepted in ["br", "gzip;q=0", "*, gzip;q=0.0", ""] {
            assert!(get(accepted).body == plain.body, "{accepted}");
        }
    }
    server.request("POST", "/v1/solve", &[("Accept-Encoding", "gzip")], NIM).ok();
}
