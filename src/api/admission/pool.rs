//! Threads for work that is too long for an HTTP worker.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::task::{Context, Poll};

use tokio::sync::oneshot;

use super::{BoundedSemaphore, Permit};
use crate::api::failure::{Failure, Result};

type Task = Box<dyn FnOnce() + Send>;

/// As much as a main thread has, so that the service and the command line can recurse alike.
const STACK_BYTES: usize = 8 << 20;

/// A fixed number of threads behind a bounded queue.
#[derive(Debug)]
pub(crate) struct Pool {
    semaphore: BoundedSemaphore,
    tasks: mpsc::Sender<Task>,
}

impl Pool {
    pub fn new(name: &str, threads: usize, queue_length: usize) -> io::Result<Self> {
        let (tasks, receiver) = mpsc::channel::<Task>();
        let receiver = Arc::new(Mutex::new(receiver));
        for _ in 0..threads {
            let receiver = receiver.clone();
            let next_task = move || receiver.lock().ok()?.recv().ok();
            std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(
                move || {
                    yield_to_http_workers();
                    while let Some(task) = next_task() {
                        task();
                    }
                },
            )?;
        }
        Ok(Self { semaphore: BoundedSemaphore::new(threads, queue_length), tasks })
    }

    pub fn semaphore(&self) -> &BoundedSemaphore {
        &self.semaphore
    }

    /// Waits for a free thread.
    pub async fn acquire(&self) -> Result<ThreadPermit> {
        let permit = self.semaphore.acquire(1).await.ok_or_else(Failure::queue_full)?;
        Ok(ThreadPermit { permit, tasks: self.tasks.clone() })
    }

    /// Waits for a free thread, and then for `work` that is too short to need stopping.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.acquire().await?.start(|_| work()).await
    }
}

/// The right to a thread that is free now.
pub(crate) struct ThreadPermit {
    permit: Permit,
    tasks: mpsc::Sender<Task>,
}

impl ThreadPermit {
    /// Starts `work`, which is given a flag that says when nobody wants its result any more.
    pub fn start<T: Send + 'static>(
        self,
        work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
    ) -> Job<T> {
        let Self { permit, tasks } = self;
        let (sender, result) = oneshot::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let flag = cancelled.clone();
        // The task holds the permit, so that abandoned work counts until it has really stopped.
        let _ = tasks.send(Box::new(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(flag)));
            drop(permit);
            if let Ok(value) = outcome {
                let _ = sender.send(value);
            }
        }));
        Job { result, cancelled }
    }
}

/// Running work. It gives `internal_error` if the work panics, and dropping it cancels the work.
pub(crate) struct Job<T> {
    result: oneshot::Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T> Job<T> {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Future for Job<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        Pin::new(&mut self.result).poll(context).map_err(|_| Failure::internal())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Gives this thread about a quarter of a core that it shares with a busy HTTP worker. Only on
/// Linux is niceness a thread's own.
fn yield_to_http_workers() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(5) {
        log::debug!("a pool thread keeps its priority: {error}");
    }
}
