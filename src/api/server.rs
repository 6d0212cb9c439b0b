//! Listening, and stopping.

use std::future::ready;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use actix_http::error::DispatchError;
use actix_http::{HttpService, ServiceConfig};
use actix_server::{GracefulShutdownSignal, Server};
use actix_service::{ServiceFactory, ServiceFactoryExt, fn_service, map_config};
use actix_web::dev::AppConfig;
use actix_web::middleware::from_fn;
use actix_web::{App, rt, web};
use tokio::net::TcpStream;

use super::admission::release_free_memory;
use super::config::Config;
use super::connection::{self, Connection};
use super::service::Service;
use super::{cors, observe, routes};

const PURGE_DELAY_MS: std::ffi::c_long = 50;

/// Serves until a signal says to stop.
pub(crate) fn serve(config: &Config) -> io::Result<()> {
    let (mut config, workers) = (config.clone(), config.workers());
    // Freed memory is kept for a second by default, which adds a fifth to the peak under load.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    #[cfg(unix)]
    fit_file_limit(&mut config.limits.connections, workers as u64);
    let listener = config.address.listen()?;
    let address = listener.local_addr()?;
    let service = Arc::new(Service::new(&config)?);

    rt::System::new().block_on(async {
        let server = Server::build()
            .workers(workers)
            // For gzip and for reading large bodies.
            .worker_max_blocking_threads(1)
            .max_concurrent_connections((config.limits.connections as usize).div_ceil(workers))
            .shutdown_signal(drain_after(stop_signal()?, service.clone()))
            // A second more than the grace, in which the last 503s go out.
            .shutdown_timeout(config.limits.shutdown_grace_ms.div_ceil(1000) + 1);
        let draining = server.graceful_shutdown_signal();
        let worker = move || worker(service.clone(), &config.cors_origins, draining.clone());
        let server = server.listen("http", listener, worker)?.run();
        announce(address);
        server.await
    })
}

/// What an HTTP worker does with a socket. actix's `HttpServer` would do, if it could wrap one.
fn worker(
    service: Arc<Service>,
    origins: &cors::Origins,
    draining: GracefulShutdownSignal,
) -> impl ServiceFactory<TcpStream, Config = (), Response = (), Error = DispatchError, InitError = ()>
+ use<> {
    rt::spawn(release_free_memory());
    let (read_timeout, write_timeout) =
        (service.limits.read_timeout(), service.limits.write_timeout());
    let keep_alive = Duration::from_millis(service.limits.keep_alive_ms);
    let app = App::new()
        .app_data(web::Data::from(service.clone()))
        .configure(routes::configure)
        .wrap(cors::middleware(origins))
        .wrap(from_fn(move |request, next| observe::middleware(service.clone(), request, next)))
        .wrap(from_fn(connection::middleware));
    let http = HttpService::build()
        .keep_alive(keep_alive)
        .client_request_timeout(read_timeout)
        // `Connection` lingers, and passes on the end of the input only when no reply is due.
        .client_disconnect_timeout(Duration::ZERO)
        .h1_allow_half_closed(false)
        .graceful_shutdown_signal(move || {
            let draining = draining.clone();
            async move { draining.notified().await }
        })
        .on_connect_ext(|connection: &Connection, data| {
            data.insert(connection.exchange.clone());
        })
        .h1(map_config(app, |()| AppConfig::default()));
    let codec_config = ServiceConfig::default();
    let accept = fn_service(move |stream: TcpStream| {
        let peer = stream.peer_addr().ok();
        let _ = stream.set_nodelay(true);
        ready(Ok((Connection::new(stream, codec_config.clone(), write_timeout), peer)))
    });
    accept.and_then(http)
}

/// Raises the soft limit on open files to hold `connections`, or else lowers `connections`.
#[cfg(unix)]
fn fit_file_limit(connections: &mut u64, workers: u64) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let other_files = 32 + 8 * workers;
    let limit = getrlimit(Resource::Nofile);
    let wanted = (*connections + other_files).min(limit.maximum.unwrap_or(u64::MAX));
    let mut files = limit.current.unwrap_or(u64::MAX);
    if files < wanted
        && setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit }).is_ok()
    {
        files = wanted;
    }
    if files < *connections + other_files {
        *connections = files.saturating_sub(other_files).max(1);
        log::warn!("the limit on open files is {files}, so `connections` is {connections}");
    }
}

fn announce(address: SocketAddr) {
    let version = env!("CARGO_PKG_VERSION");
    // A closed standard output is no reason not to serve.
    let _ = writeln!(
        io::stdout(),
        "nim-solver {version} is listening on http://{address}\n  \
         Playground: http://{address}/\n  API docs:   http://{address}/docs"
    );
}

/// Waits for `signal` and starts the shutdown grace. actix drains when this returns.
async fn drain_after(signal: impl Future<Output = i32>, service: Arc<Service>) {
    signal.await;
    log::info!("stopping: finishing the requests in flight");
    tokio::spawn(async move {
        tokio::time::sleep(service.limits.shutdown_grace()).await;
        service.end_grace();
    });
}

/// Starts listening for signals now, so that none is missed once the address is announced.
/// The future gives the signal's number.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = i32>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => SignalKind::terminate().as_raw_value(),
            _ = interrupt.recv() => SignalKind::interrupt().as_raw_value(),
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = i32>> {
    const SIGINT: i32 = 2;
    Ok(async {
        if tokio::signal::ctrl_c().await.is_err() {
            std::future::pending().await
        }
        SIGINT
    })
}
