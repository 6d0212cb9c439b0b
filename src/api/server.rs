//! Listening, and stopping.

use std::io::{self, ErrorKind, Write};
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;

use actix_web::middleware::from_fn;
use actix_web::{App, HttpServer, rt, web};
use socket2::{Domain, Socket, Type};

use super::config::Config;
use super::service::Service;
use super::{cors, observe, routes, transfer};

const BACKLOG: i32 = 2048;

/// Serves until a signal says to stop.
pub(crate) fn serve(config: &Config) -> io::Result<()> {
    let listener = listen(config).map_err(|error| cannot_listen(config, &error))?;
    let address = listener.local_addr()?;
    let service = Arc::new(Service::new(config)?);
    let (limits, workers) = (&config.limits, config.workers());

    let (shared, origins) = (service.clone(), config.cors_origins.clone());
    let app = move || {
        let observed = shared.clone();
        App::new()
            .app_data(web::Data::from(shared.clone()))
            .configure(routes::configure)
            .wrap(cors::middleware(&origins))
            .wrap(from_fn(move |request, next| {
                observe::middleware(observed.clone(), request, next)
            }))
            .wrap(from_fn(transfer::middleware))
    };

    rt::System::new().block_on(async {
        let server = HttpServer::new(app)
            .workers(workers)
            // For gzip and for reading large bodies.
            .worker_max_blocking_threads(1)
            .max_connections((limits.connections as usize).div_ceil(workers))
            .client_request_timeout(limits.read_timeout())
            .tcp_nodelay(true)
            // Makes actix drop the handler of a client that has left, which stops its work.
            .h1_allow_half_closed(false)
            .shutdown_signal(drain_after(stop_signal()?, service))
            // A second more than the grace, in which the last 503s go out.
            .shutdown_timeout(limits.shutdown_grace_ms.div_ceil(1000) + 1)
            .listen(listener)?
            .run();
        announce(address);
        server.await
    })
}

fn listen(config: &Config) -> io::Result<TcpListener> {
    let host = config.host.trim_start_matches('[').trim_end_matches(']');
    let addresses = (host, config.port).to_socket_addrs()?;
    // Of a name's addresses, the IPv4 one is the one that every client can reach.
    let address = addresses.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::AddrNotAvailable)?;
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // Connections inherit this. It closes one whose peer takes no more bytes, which actix never does.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(config.limits.write_timeout()))?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

fn cannot_listen(config: &Config, error: &io::Error) -> io::Error {
    let cause = match error.kind() {
        ErrorKind::AddrInUse => "the port is in use; choose another with --port".into(),
        _ => format!("{error}; check --host and --port"),
    };
    io::Error::other(format!("cannot listen on {}:{}: {cause}", config.host, config.port))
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
async fn drain_after(signal: impl Future<Output = ()>, service: Arc<Service>) {
    signal.await;
    log::info!("stopping: finishing the requests in flight");
    tokio::spawn(async move {
        tokio::time::sleep(service.limits.shutdown_grace()).await;
        service.end_grace();
    });
}

/// Starts listening for signals now, so that none is missed once the address is announced.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async {
        if tokio::signal::ctrl_c().await.is_err() {
            std::future::pending().await
        }
    })
}
