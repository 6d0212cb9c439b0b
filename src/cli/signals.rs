//! Stopping a command that runs as a container's first process.

use std::{process, thread};

use crate::api::stop_signal;

/// Makes Ctrl-C and SIGTERM end the program. They do so by themselves, except in process 1, which
/// the kernel sends only the signals that it has a handler for.
pub(super) fn obey_as_process_one() {
    if process::id() != 1 {
        return;
    }
    // A command that cannot listen for signals is still worth running.
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_io().build() else {
        return;
    };
    let Ok(signal) = runtime.block_on(async { stop_signal() }) else { return };
    // This is the code that a shell reports for a program that a signal has ended.
    thread::spawn(move || process::exit(128 + runtime.block_on(signal)));
}
