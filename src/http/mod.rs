//! The HTTP door.

mod connections;
mod cors;
mod door;
mod extract;
mod gate;
mod observe;
mod openapi;
mod problem;
mod rate_limit;
mod reply;
mod router;
mod routes;
mod server;
mod turn;
mod unsent;
mod view;

pub(crate) use server::{Settings, serve};
