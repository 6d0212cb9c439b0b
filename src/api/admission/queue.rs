//! The jobs that wait for a thread, and which of them goes next.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::api::failure::Result;
use crate::budget::Cutoff;

/// A job's first slice of time. Each that it fails to finish in is followed by one 4 times as long.
pub(super) const FIRST_SLICE: Duration = Duration::from_millis(4);
const MAX_SLICE: Duration = Duration::from_millis(256);

pub(super) struct Job {
    /// Jobs are numbered as they arrive.
    pub id: u64,
    pub slice: Duration,
    pub cancelled: Arc<AtomicBool>,
    /// Tries the work under a cutoff, or reports a failure. It says whether the job is over.
    pub run: Box<dyn FnMut(Result<Cutoff>) -> bool + Send>,
}

#[derive(Default)]
pub(super) struct Queue {
    pub jobs: BTreeMap<u64, Job>,
    pub capacity: usize,
    /// Pool threads that have no job.
    pub idle_threads: usize,
    /// Whether a job has left the queue for a slice.
    pub is_slicing: bool,
    pub arrivals: u64,
}

impl Queue {
    /// Gives the job back if there is no room for it.
    ///
    /// A job that finds the queue full may still be short. It stays while its next slice, times the
    /// number of jobs over the capacity, is at most `MAX_SLICE`.
    pub fn push(&mut self, job: Job) -> Option<Job> {
        let room = self.capacity + self.idle_threads;
        let is_overflow = self.jobs.range(..job.id).count() >= room;
        if is_overflow && job.slice * (self.jobs.len() + 1 - room) as u32 > MAX_SLICE {
            return Some(job);
        }
        self.jobs.insert(job.id, job)
    }

    pub fn pop_oldest(&mut self) -> Option<Job> {
        let (_, job) = self.jobs.pop_first()?;
        self.idle_threads -= 1;
        Some(job)
    }

    /// The job that has had the least time, of those that have a slice left and no idle pool thread.
    /// The newest of equals goes first, so that a burst of hard jobs delays a later one least.
    pub fn pop_least_served(&mut self) -> Option<Job> {
        let newest_first = self.jobs.values().skip(self.idle_threads).rev();
        let id = newest_first.filter(|job| job.slice <= MAX_SLICE).min_by_key(|job| job.slice)?.id;
        self.is_slicing = true;
        self.jobs.remove(&id)
    }
}
