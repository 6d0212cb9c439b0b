//! The backstop on memory, which measures where all the other limits estimate.
//!
//! A job stays on one thread, so the allocator's count for that thread says what the job holds. Each
//! time a job has grown by a mebibyte, it reads the size of the whole process. Near `memory_bytes`,
//! the job that holds most is stopped. No other is stopped until that one has given its memory back.

use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::api::failure::Failure;
use crate::budget::{Cutoff, Watcher};

/// How much a job grows between two readings of the process's size.
const READING_INTERVAL: isize = 1 << 20;

/// A job that holds less is never stopped, since that would not help.
const SMALL_JOB_BYTES: isize = 8 << 20;

/// This fraction of the limit is left for what the jobs take before the largest has stopped.
const MARGIN_SHARE: usize = 8;

pub(super) struct ProcessMemory {
    limit: usize,
    jobs: Mutex<Vec<Arc<JobMemory>>>,
}

#[derive(Default)]
struct JobMemory {
    bytes: AtomicIsize,
    must_stop: AtomicBool,
}

impl ProcessMemory {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, jobs: Mutex::default() })
    }

    /// Runs `work` on this thread, and gives it a cutoff that also watches the memory. `work` says
    /// whether it came to its end. If it was stopped for its memory instead, the result is a 503.
    pub fn watch(
        self: &Arc<Self>,
        cutoff: Cutoff,
        work: impl FnOnce(Cutoff) -> bool,
    ) -> Result<bool, Failure> {
        let job = Arc::<JobMemory>::default();
        self.jobs().push(Arc::clone(&job));
        let (process, watched, start) = (Arc::clone(self), Arc::clone(&job), thread_bytes());
        let watcher = Watcher::new(move |_| {
            let bytes = thread_bytes() - start;
            if (bytes - watched.bytes.load(Relaxed)).abs() >= READING_INTERVAL {
                watched.bytes.store(bytes, Relaxed);
                process.stop_largest_if_full();
            }
            watched.must_stop.load(Relaxed)
        });
        let is_over = work(Cutoff::Watched(watcher, Box::new(cutoff)));
        let was_stopped = job.must_stop.load(Relaxed);
        if was_stopped {
            mimalloc::collect(true);
        }
        self.jobs().retain(|other| !Arc::ptr_eq(other, &job));
        if is_over || !was_stopped {
            return Ok(is_over);
        }
        let cause = "The service was running out of memory, and this request held the most. Ask \
                     about less at a time, if you can.";
        Err(Failure::busy(cause, ("memory_bytes", self.limit)))
    }

    fn stop_largest_if_full(&self) {
        // The lock comes first, so that the reading is not from before a stopped job's memory was freed.
        let jobs = self.jobs();
        let used = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        if used > self.limit - self.limit / MARGIN_SHARE
            && !jobs.iter().any(|job| job.must_stop.load(Relaxed))
            && let Some(largest) = jobs.iter().max_by_key(|job| job.bytes.load(Relaxed))
            && largest.bytes.load(Relaxed) >= SMALL_JOB_BYTES
        {
            log::warn!("The process holds {used} bytes, so its largest request is being stopped");
            largest.must_stop.store(true, Relaxed);
        }
    }

    fn jobs(&self) -> MutexGuard<'_, Vec<Arc<JobMemory>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The bytes that this thread has allocated, less those that it has freed.
fn thread_bytes() -> isize {
    alloc_metrics::thread_metrics().allocated_bytes
}
