//! The routes from JSON to JSON, for bindings to other languages.

use super::batch::Batch;
use super::catalogue::catalogue_json;
use super::request::{Request, Route};
use super::{BigQuery, Options, Problem, QuotientRequest, SequenceRequest, Solver};
use crate::error::Error;
use crate::input::{Object, Value};
use crate::prose::quoted;

impl Solver {
    /// The reply of the route `/v1/{route}`. `body` is its JSON, and `parameters`
    /// a JSON object of its query parameters. `sequence`, `quotient` and `games` read no body.
    ///
    /// Here `big` is `number` by default, and a reply is not bounded as a whole.
    ///
    /// # Errors
    ///
    /// Where the route would refuse, or if there is none of that name.
    ///
    /// ```
    /// let solver = nim_solver::Solver::new();
    /// let reply = solver.route("solve", r#"{"game": "21"}"#, r#"{"format": "text"}"#)?;
    /// assert!(reply.starts_with("The player to move loses"));
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn route(&self, route: &str, body: &str, parameters: &str) -> Result<String, Error> {
        let mut parameters = Object::of(Value::parse(parameters)?, "parameters")?;
        parameters.insert_default("big", Value::Flat("number"));
        let big_as_string = BigQuery::read(&mut parameters)?;
        let mut request = match route {
            "games" => return Ok(text(catalogue_json(self.limits(), &[], big_as_string))),
            "sequence" => Request::from(SequenceRequest::read(&mut parameters)?),
            "quotient" => Request::from(QuotientRequest::read(&mut parameters)?),
            "batch" => {
                let options = Options::read(&mut parameters)?;
                parameters.finish("this route")?;
                let options = Options { big_as_string, is_served: false, ..options };
                let mut batch = Batch::new(body.to_owned(), options, self)?;
                let chunks =
                    std::iter::from_fn(|| batch.next_chunk(self.cutoff.clone()).transpose());
                return chunks.map(|chunk| chunk.map(text)).collect();
            }
            _ => {
                let unknown = || Error::unsupported(format!("No route is {}.", quoted(route)));
                let route = Route::named(route).ok_or_else(unknown)?;
                let options = Options::read(&mut parameters)?;
                parameters.finish("this route")?;
                Request::read(route, &mut Object::of(Value::parse(body)?, "a request")?, options)?
            }
        };
        (request.options.big_as_string, request.options.is_served) = (big_as_string, false);
        self.answer(&request, self.cutoff.clone()).map(text)
    }
}

fn text(reply: Vec<u8>) -> String {
    String::from_utf8(reply).expect("a reply is UTF-8")
}

impl Error {
    /// The refusal as the API writes it, in the JSON of RFC 9457.
    pub fn to_json(&self) -> String {
        Problem::from(self).json()
    }
}
