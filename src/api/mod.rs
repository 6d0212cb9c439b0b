//! The HTTP service. A request passes `connection`, `observe`, `cors` and `routes`, in that order.

mod address;
mod admission;
mod config;
mod connection;
mod cors;
mod deadline;
mod failure;
mod metrics;
mod observe;
mod openapi;
mod replies;
mod routes;
mod server;
mod service;
mod transfer;

pub(crate) use address::Address;
pub(crate) use config::{Config, default_catalogue_json};
pub(crate) use observe::ACCESS_LOG;
pub(crate) use routes::spec_json;
pub(crate) use server::{serve, stop_signal};
