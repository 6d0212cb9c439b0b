//! With work that the test controls in place of the solver.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use clap::Parser;
use futures_util::future::join_all;

use super::*;
use crate::api::config::Config;
use crate::api::service::Service;
use crate::budget::Budget;
use crate::solver::Request;

pub(super) fn key(number: u32) -> CacheKey {
    CacheKey::new(Request::solve_from_query(&format!("game=nim&heaps={number}")).unwrap(), 0)
}

fn service(flags: &[&str]) -> Service {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        config: Config,
    }
    let fixed = ["test", "--port", "0", "--pool-threads", "1", "--deadline-ms", "600000"];
    Service::new(&Flags::parse_from(fixed.iter().chain(flags)).config).unwrap()
}

/// Work that is too costly for a worker, and goes on until it is released or cancelled.
#[derive(Default)]
struct Costly {
    released: AtomicBool,
    runs: AtomicUsize,
}

impl Costly {
    fn work(self: &Arc<Self>) -> impl Compute + use<> {
        let this = self.clone();
        move |cutoff: Cutoff| {
            if cutoff.is_brief() {
                return Err(Error::interrupted());
            }
            let budget = Budget::new(0, cutoff);
            this.runs.fetch_add(1, Ordering::SeqCst);
            while !this.released.load(Ordering::SeqCst) {
                budget.poll()?;
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok(b"costly".to_vec())
        }
    }

    fn release(&self) {
        self.released.store(true, Ordering::SeqCst);
    }
}

/// Polls `request` once, which takes it as far as its first wait.
fn begin<F: Future>(request: F) -> std::pin::Pin<Box<F>> {
    let mut request = Box::pin(request);
    assert!(request.as_mut().now_or_never().is_none(), "it did not wait");
    request
}

async fn until(condition: impl Fn() -> bool) {
    let wait = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), wait).await.expect("it never happened");
}

fn status(answer: Reply) -> u16 {
    answer.map_or_else(|failure| failure.into_response().status().as_u16(), |_| 200)
}

#[tokio::test]
async fn equal_requests_in_flight_share_one_computation_and_one_place() {
    let (service, costly) = (service(&["--queue-length", "0"]), Arc::<Costly>::default());
    let requests: Vec<_> =
        (0..64).map(|_| begin(service.replies.get(key(1), costly.work()))).collect();
    costly.release();
    let answers = join_all(requests).await;
    assert!(answers.iter().all(|(answer, _)| answer.as_ref().unwrap() == "costly"));
    assert_eq!(answers.iter().filter(|(_, lookup)| *lookup == CacheStatus::Miss).count(), 1);
    assert_eq!(costly.runs.load(Ordering::SeqCst), 1);
}

#[tokio::test]
async fn work_outlives_the_request_that_started_it_while_another_waits() {
    let (service, costly) = (service(&[]), Arc::<Costly>::default());
    let first = begin(service.replies.get(key(1), costly.work()));
    let second = begin(service.replies.get(key(1), costly.work()));
    drop(first);
    // Time enough for work that was wrongly cancelled to notice.
    tokio::time::sleep(Duration::from_millis(50)).await;
    costly.release();
    assert_eq!(status(second.await.0), 200);
    assert_eq!(costly.runs.load(Ordering::SeqCst), 1);
}

#[tokio::test]
async fn abandoned_work_stops_and_is_not_remembered() {
    let (service, costly) = (service(&[]), Arc::<Costly>::default());
    let request = begin(service.replies.get(key(1), costly.work()));
    until(|| service.scheduler.load() == (1, 0)).await;
    drop(request);
    until(|| service.scheduler.load() == (0, 0)).await;
    costly.release();
    let (answer, lookup) = service.replies.get(key(1), costly.work()).await;
    assert_eq!((status(answer), lookup), (200, CacheStatus::Miss));
}

#[tokio::test]
async fn a_full_queue_refuses_costly_work_only() {
    let (service, costly) = (service(&["--queue-length", "1"]), Arc::<Costly>::default());
    let admitted = [1, 2].map(|n| begin(service.replies.get(key(n), costly.work())));
    assert_eq!(status(service.replies.get(key(3), costly.work()).await.0), 503);
    assert_eq!(status(service.replies.get(key(4), |_| Ok(vec![])).await.0), 200);
    costly.release();
    assert!(join_all(admitted).await.into_iter().all(|(answer, _)| answer.is_ok()));
    assert_eq!(status(service.replies.get(key(3), costly.work()).await.0), 200);
}

#[tokio::test]
async fn short_work_gets_past_a_busy_pool_whether_or_not_its_queue_is_full() {
    let service = Arc::new(service(&["--queue-length", "2"]));
    let short = |_| match std::thread::current().name() {
        Some("express") => Ok(vec![]),
        _ => Err(Error::interrupted()),
    };
    for n in 0..3 {
        let (shared, endless) = (service.clone(), Arc::<Costly>::default().work());
        tokio::spawn(async move { shared.replies.get(key(n), endless).await });
        tokio::time::sleep(Duration::from_millis(1)).await;
        assert_eq!(status(service.replies.get(key(100 + n), short).await.0), 200);
    }
    until(|| service.scheduler.load() == (1, 2)).await;
}

#[tokio::test]
async fn whoever_has_had_least_is_served_first() {
    let (service, costly) = (service(&[]), Arc::<Costly>::default());
    let _on_the_pool = begin(service.replies.get(key(0), costly.work()));
    until(|| service.scheduler.load() == (1, 0)).await;
    let (order, go) = (Arc::new(Mutex::new(String::new())), Arc::new(std::sync::Barrier::new(2)));
    let job = |name: char| {
        let (order, go) = (order.clone(), go.clone());
        service.scheduler.submit::<()>(move |_| {
            order.lock().unwrap().push(name);
            // The others arrive during the second slice of the first.
            if *order.lock().unwrap() == "aa" {
                go.wait();
            }
            None
        })
    };
    let _first = job('a');
    until(|| order.lock().unwrap().len() == 2).await;
    let _others = [job('b'), job('c')];
    go.wait();
    until(|| order.lock().unwrap().len() == 12).await;
    assert_eq!(*order.lock().unwrap(), "aacbcbcbacba");
}

#[tokio::test]
async fn a_request_that_joins_another_keeps_nothing_while_it_waits() {
    let (service, costly) = (service(&[]), Arc::<Costly>::default());
    let _requests = [0; 9].map(|_| begin(service.replies.get(key(1), costly.work())));
    assert_eq!(Arc::strong_count(&costly), 2);
}

#[tokio::test]
async fn a_panic_on_the_pool_is_a_500_and_poisons_nothing() {
    let (service, costly) = (service(&[]), Arc::<Costly>::default());
    let faulty = |cutoff: Cutoff| match cutoff.is_brief() {
        true => Err(Error::interrupted()),
        false => panic!("on purpose"),
    };
    assert_eq!(status(service.replies.get(key(1), faulty).await.0), 500);
    costly.release();
    assert_eq!(status(service.replies.get(key(1), costly.work()).await.0), 200);
}

#[tokio::test]
async fn cheap_answers_evict_only_the_oldest_cheap_ones() {
    let service = service(&["--reply-cache-bytes", "6400000"]);
    let ask = |n: u32| service.replies.get(key(10 + n), |_| Ok(vec![0; 1000]));
    let costly = Arc::<Costly>::default();
    costly.release();
    assert_eq!(service.replies.get(key(1), costly.work()).await.1, CacheStatus::Miss);
    for n in 0..5000 {
        assert_eq!(ask(n).await.1, CacheStatus::Miss);
    }
    let (bytes, entries) = service.replies.cache_size();
    assert!(bytes <= 101_000 && (50..100).contains(&entries), "{bytes} in {entries}");
    assert_eq!((ask(4999).await.1, ask(0).await.1), (CacheStatus::Hit, CacheStatus::Miss));
    assert_eq!(service.replies.get(key(1), costly.work()).await.1, CacheStatus::Hit);
}
