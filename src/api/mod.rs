//! The HTTP service. A request passes `transfer`, `observe`, `cors` and `routes`, in that order.

mod admission;
mod answers;
mod config;
mod cors;
mod failure;
mod observe;
mod openapi;
mod routes;
mod server;
mod service;
mod transfer;

pub(crate) use config::{Config, WorkLimits};
pub(crate) use openapi::spec_json;
pub(crate) use server::serve;
