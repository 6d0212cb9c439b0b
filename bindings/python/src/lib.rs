//! The native half of the Python package: text in and text out, with the interpreter left free.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use nim_solver::{Limits, Solver};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// How often a call takes the interpreter's lock to see whether it should stop.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// Runs the handlers of signals such as Ctrl-C, and the caller's own check, during a call.
struct StopCheck {
    check: Option<Py<PyAny>>,
    due: Instant,
    raised: Option<PyErr>,
}

impl StopCheck {
    /// The caller's check is due at once. Signals can wait, so that a short call never takes the lock.
    fn new(check: Option<Py<PyAny>>) -> Self {
        let wait = if check.is_some() { Duration::ZERO } else { CHECK_INTERVAL };
        Self { check, due: Instant::now() + wait, raised: None }
    }

    fn has_raised(&mut self) -> bool {
        if self.raised.is_none() && Instant::now() >= self.due {
            let run = |py: Python<'_>| {
                py.check_signals()?;
                self.check.iter().try_for_each(|check| check.call0(py).map(drop))
            };
            self.raised = Python::try_attach(run).and_then(Result::err);
            self.due = Instant::now() + CHECK_INTERVAL;
        }
        self.raised.is_some()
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
            limits.set(&name, value).map_err(|error| PyTypeError::new_err(error.to_string()))?;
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
        check: Option<Py<PyAny>>,
    ) -> PyResult<(bool, String)> {
        let stop = Arc::new(Mutex::new(StopCheck::new(check)));
        let watched = Arc::clone(&stop);
        let solver = self.0.cancelled_when(move || {
            watched.lock().unwrap_or_else(PoisonError::into_inner).has_raised()
        });
        let reply = py.detach(|| solver.route(name, body, parameters));
        let raised = stop.lock().unwrap_or_else(PoisonError::into_inner).raised.take();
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
