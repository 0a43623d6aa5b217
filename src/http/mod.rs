//! The HTTP door.

mod cors;
mod door;
mod extract;
mod observe;
mod openapi;
mod problem;
mod rate_limit;
mod reply;
mod router;
mod routes;
mod server;
mod view;

pub(crate) use server::{Settings, serve};
