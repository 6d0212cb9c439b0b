//! The WebAssembly half of the JavaScript package: text in and text out.
//!
//! A function of a module can take and return only numbers, so text passes through one buffer.
//! `lib/instance.ts` calls [`resize`] and writes its text at [`address`]. It then calls [`route`]
//! or [`set_limit`], and reads what that has left in the buffer.

use std::cell::RefCell;

use nim_solver::{Error, Solver};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::new());
}

/// Makes a panic leave its message in the buffer, since the trap that follows carries none.
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into())));
}

/// Makes the buffer `len` bytes long.
#[unsafe(no_mangle)]
pub extern "C" fn resize(len: usize) {
    BUFFER.set(vec![0; len]);
}

/// Where the buffer starts in the module's memory.
#[unsafe(no_mangle)]
pub extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// The bytes in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Sets the limit that the buffer names, and says whether there is one.
#[unsafe(no_mangle)]
pub extern "C" fn set_limit(value: u64) -> bool {
    exchange(|name| {
        let mut limits = SOLVER.with_borrow(|solver| solver.limits().clone());
        limits.set(name, value)?;
        SOLVER.set(Solver::with_limits(limits));
        Ok(String::new())
    })
}

/// Answers the request in the buffer: a line that names the route, a line of parameters, and then
/// the body. Says whether the buffer now holds a reply, and not a problem.
#[unsafe(no_mangle)]
pub extern "C" fn route() -> bool {
    exchange(|request| {
        let mut lines = request.splitn(3, '\n');
        let [name, parameters, body] = [(); 3].map(|()| lines.next().unwrap_or_default());
        SOLVER.with_borrow(|solver| solver.route(name, body, parameters))
    })
}

/// Replaces the buffer's text with the answer to it, or with the problem of a refusal.
fn exchange(answer: impl FnOnce(&str) -> Result<String, Error>) -> bool {
    let text = String::from_utf8(BUFFER.take()).expect("a `TextEncoder` writes UTF-8");
    let reply = answer(&text);
    let is_answered = reply.is_ok();
    BUFFER.set(reply.unwrap_or_else(|refusal| refusal.to_json()).into());
    is_answered
}
