//! The service as its users meet it: the real binary, over TCP.

mod admission;
mod apps;
mod batch;
mod caching;
mod connections;
mod cors;
mod docs;
mod errors;
mod gzip;
mod input;
mod memory;
mod operations;
mod pages;
mod released;
mod routes;
#[cfg(unix)]
mod shutdown;
mod slow_clients;
mod spec;
mod strategy;
mod support;
