//! A refusal in the form of RFC 9457, which a batch's items share with HTTP replies.

use serde::Serialize;

use crate::error::{Error, ErrorCode};

/// Why a request, or one item of a batch, was refused (RFC 9457).
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub(crate) struct Problem {
    /// Where the service explains this kind of problem, as a path from its root that ends in `code`.
    #[schema(required = false)]
    pub r#type: String,
    /// The kind of problem, in words.
    pub title: String,
    /// The HTTP status.
    pub status: u16,
    /// The cause and the remedy.
    pub detail: String,
    /// The kind of problem, as a stable name.
    pub code: &'static str,
    /// The JSON pointer of the value at fault, such as `/heaps/1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pointer: Option<String>,
    /// The name of the limit that was passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub limit: Option<String>,
    /// Why no rule for heaps of every size was proved, where custom rules were refused for want of
    /// one. It describes what the prover can follow, and is no mistake in the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub why_no_proof: Option<String>,
    /// The line on which the text stops being JSON, or of the mistake within `rules` or `state`,
    /// counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = Int64)]
    pub line: Option<usize>,
    /// The column there, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = Int64)]
    pub column: Option<usize>,
}

impl Problem {
    pub fn new(status: u16, code: &'static str, detail: impl Into<String>) -> Self {
        let mut title = code.replace('_', " ").replace("json", "JSON");
        title[..1].make_ascii_uppercase();
        let detail = detail.into();
        Self {
            r#type: format!("/docs/#{code}"),
            title,
            status,
            detail,
            code,
            pointer: None,
            limit: None,
            why_no_proof: None,
            line: None,
            column: None,
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a problem is plain data")
    }
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Self {
        let status = match error.code() {
            ErrorCode::MalformedJson | ErrorCode::InvalidQuery => 400,
            ErrorCode::InvalidPosition
            | ErrorCode::IllegalMove
            | ErrorCode::Unsupported
            | ErrorCode::LimitExceeded => 422,
            ErrorCode::Interrupted => {
                return Self::new(503, "deadline_exceeded", error.to_string());
            }
        };
        let (line, column) = error.line_and_column().unzip();
        Self {
            pointer: error.pointer().map(str::to_owned),
            limit: error.limit().map(str::to_owned),
            why_no_proof: error.why_no_proof().map(str::to_owned),
            line,
            column,
            ..Self::new(status, error.code().as_str(), error.to_string())
        }
    }
}
