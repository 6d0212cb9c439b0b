//! Threads for work that is too long for an HTTP worker. They share one queue.
//!
//! A *pool* thread takes the oldest job and runs it to its end. While all are busy, the *express*
//! thread gives a slice of time to the job that has had least, so short jobs never wait for long
//! ones. A job starts afresh each time, since one that was paused would keep its memory.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::process_memory::ProcessMemory;
use super::queue::{FIRST_SLICE, Job, Queue};
use crate::api::config::ServiceLimits;
use crate::api::failure::{Failure, Result};
use crate::budget::{CpuLimit, Cutoff};

/// What an HTTP worker spends on a request before it submits it.
const WORKER_SLICE: Duration = Duration::from_millis(1);

/// The same while the queue is full, when failed tries would otherwise fill the workers too.
const OVERLOAD_WORKER_SLICE: Duration = Duration::from_micros(100);

/// As much as a main thread has, so that the service and the command line can recurse alike.
const STACK_BYTES: usize = 8 << 20;

const RELEASE_PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct Scheduler {
    queue: Mutex<Queue>,
    changed: Condvar,
    pool_threads: usize,
    deadline: Duration,
    memory: Arc<ProcessMemory>,
}

impl Scheduler {
    pub fn start(limits: &ServiceLimits) -> io::Result<Arc<Self>> {
        let (pool_threads, capacity) = (limits.pool_threads as usize, limits.queue_length as usize);
        let queue = Queue { capacity, idle_threads: pool_threads, ..Queue::default() }.into();
        let (changed, deadline) = (Condvar::new(), limits.deadline());
        let memory = ProcessMemory::new(limits.memory_bytes as usize);
        let scheduler = Arc::new(Self { queue, changed, pool_threads, deadline, memory });
        for _ in 0..pool_threads {
            scheduler.spawn("pool", Self::run_oldest)?;
        }
        scheduler.spawn("express", Self::run_least_served)?;
        Ok(scheduler)
    }

    /// How long an HTTP worker may try some work itself, from now.
    pub fn worker_cutoff(&self) -> Cutoff {
        let queue = self.queue();
        let is_full = queue.jobs.len() >= queue.capacity + queue.idle_threads;
        let slice = if is_full { OVERLOAD_WORKER_SLICE } else { WORKER_SLICE };
        Cutoff::Slice { end: Instant::now() + slice, cpu: None }
    }

    /// Queues `attempt`, which gives `None` each time that it is interrupted.
    pub fn submit<T: Send + 'static>(
        self: &Arc<Self>,
        mut attempt: impl FnMut(Cutoff) -> Option<Result<T>> + Send + 'static,
    ) -> JobHandle<T> {
        let (sender, result) = oneshot::channel();
        let mut sender = Some(sender);
        let run = Box::new(move |cutoff: Result<Cutoff>| {
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                cutoff.map_or_else(|failure| Some(Err(failure)), &mut attempt)
            }));
            let outcome = outcome.unwrap_or_else(|_| Some(Err(Failure::internal())));
            outcome.map(|outcome| sender.take().map(|sender| sender.send(outcome))).is_some()
        });
        let cancelled = Arc::<AtomicBool>::default();
        let mut queue = self.queue();
        queue.arrivals += 1;
        let id = queue.arrivals;
        self.enqueue(queue, Job { id, slice: FIRST_SLICE, cancelled: cancelled.clone(), run });
        JobHandle { scheduler: self.clone(), id, cancelled, result }
    }

    /// The jobs on the pool, and those that wait for it.
    pub fn load(&self) -> (usize, usize) {
        let queue = self.queue();
        (self.pool_threads - queue.idle_threads, queue.jobs.len() + usize::from(queue.is_slicing))
    }

    fn enqueue(&self, mut queue: MutexGuard<'_, Queue>, job: Job) {
        if job.cancelled.load(Ordering::Relaxed) {
            return drop(queue);
        }
        let (refused, capacity) = (queue.push(job), queue.capacity);
        drop(queue);
        match refused {
            Some(mut job) => _ = (job.run)(Err(Failure::queue_full(capacity))),
            None => self.changed.notify_all(),
        }
    }

    /// Tries a job under `cutoff` and the backstop on memory, and says whether the job is over.
    fn run(&self, job: &mut Job, cutoff: Cutoff) -> bool {
        let watched = self.memory.watch(cutoff, |cutoff| (job.run)(Ok(cutoff)));
        watched.unwrap_or_else(|out_of_memory| (job.run)(Err(out_of_memory)))
    }

    fn run_oldest(&self) {
        let mut job = self.next_job(Queue::pop_oldest);
        // Each request that waits has its own deadline. This one is for the work as a whole.
        let (cancelled, deadline) = (job.cancelled.clone(), Instant::now() + self.deadline);
        self.run(&mut job, Cutoff::Deadline { cancelled, deadline });
        drop(job);
        self.queue().idle_threads += 1;
    }

    fn run_least_served(&self) {
        let mut job = self.next_job(Queue::pop_least_served);
        let (end, cpu) = (Instant::now() + job.slice, cpu_limit(job.slice));
        let is_over = self.run(&mut job, Cutoff::Slice { end, cpu });
        let mut queue = self.queue();
        queue.is_slicing = false;
        if !is_over {
            job.slice *= 4;
            self.enqueue(queue, job);
        }
    }

    fn next_job(&self, pop: fn(&mut Queue) -> Option<Job>) -> Job {
        loop {
            let mut queue = self.queue();
            if let Some(job) = pop(&mut queue) {
                return job;
            }
            let waited = self.changed.wait_timeout(queue, RELEASE_PERIOD);
            if waited.map_or(true, |(_, wait)| wait.timed_out()) {
                mimalloc::collect(false);
            }
        }
    }

    fn spawn(self: &Arc<Self>, name: &str, run_one: fn(&Self)) -> io::Result<()> {
        let scheduler = self.clone();
        let thread = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
        let work = move || {
            // About a quarter of a core that is shared with a busy HTTP worker. Only on Linux is
            // niceness a thread's own.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(5);
            loop {
                run_one(&scheduler);
            }
        };
        thread.spawn(work).map(drop)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(target_os = "linux")]
fn cpu_limit(slice: Duration) -> Option<CpuLimit> {
    use rustix::time::{ClockId, clock_gettime};
    let clock = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    Some(CpuLimit { clock, end: clock() + slice })
}

#[cfg(not(target_os = "linux"))]
fn cpu_limit(_: Duration) -> Option<CpuLimit> {
    None
}

/// A submitted job. Dropping this cancels it.
pub(crate) struct JobHandle<T> {
    scheduler: Arc<Scheduler>,
    id: u64,
    cancelled: Arc<AtomicBool>,
    result: oneshot::Receiver<Result<T>>,
}

impl<T> JobHandle<T> {
    /// Waits until the job is over. One that was stopped gives `deadline_exceeded`.
    pub async fn result(&mut self) -> Result<T> {
        let deadline = self.scheduler.deadline;
        (&mut self.result).await.unwrap_or_else(|_| Err(Failure::deadline_exceeded(deadline)))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        let _unstarted = self.scheduler.queue().jobs.remove(&self.id);
    }
}

impl<T> Drop for JobHandle<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Runs for ever on an HTTP worker. The allocator gives memory back only while it is being called,
/// so an idle thread has to call it.
pub(crate) async fn release_free_memory() {
    loop {
        tokio::time::sleep(RELEASE_PERIOD).await;
        mimalloc::collect(false);
    }
}
