//! The native half of the Python package: text in and text out, with the interpreter left free.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use nim_solver::{Limits, Solver};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// How often a call takes the interpreter's lock to see whether Ctrl-C has been pressed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// When signals were last looked at, and what their handler raised.
struct Signals(Instant, Option<PyErr>);

impl Signals {
    fn has_raised(&mut self) -> bool {
        if self.1.is_none() && self.0.elapsed() >= SIGNAL_INTERVAL {
            self.1 = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.0 = Instant::now();
        }
        self.1.is_some()
    }
}

#[pyclass(frozen)]
struct NativeSolver(Solver);

#[pymethods]
impl NativeSolver {
    #[new]
    fn new(changes: Vec<(String, u64)>) -> PyResult<Self> {
        let mut limits = Limits::default();
        for (name, value) in changes {
            *match &*name {
                "request_work" => &mut limits.request_work,
                "table_work" => &mut limits.table_work,
                "search_states" => &mut limits.search_states,
                "position_bytes" => &mut limits.position_bytes,
                "listed_bytes" => &mut limits.listed_bytes,
                "held_values" => &mut limits.held_values,
                "table_cache_bytes" => &mut limits.table_cache_bytes,
                _ => {
                    return Err(PyTypeError::new_err(format!(
                        "{name:?} is no limit that can be set"
                    )));
                }
            } = value;
        }
        Ok(Self(Solver::with_limits(limits)))
    }

    /// Whether the route answered, and its reply or else its problem.
    fn route(
        &self,
        py: Python<'_>,
        name: &str,
        body: &str,
        parameters: &str,
    ) -> PyResult<(bool, String)> {
        let signals = Arc::new(Mutex::new(Signals(Instant::now(), None)));
        let watched = Arc::clone(&signals);
        let solver = self.0.cancelled_when(move || {
            watched.lock().unwrap_or_else(PoisonError::into_inner).has_raised()
        });
        let reply = py.detach(|| solver.route(name, body, parameters));
        let raised = signals.lock().unwrap_or_else(PoisonError::into_inner).1.take();
        match (raised, reply) {
            (Some(raised), _) => Err(raised),
            (None, Ok(reply)) => Ok((true, reply)),
            (None, Err(refusal)) => Ok((false, refusal.to_json())),
        }
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::NativeSolver;
}
