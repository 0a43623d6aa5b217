//! What a request must pass before its route: the limits on open connections and on each client's rate.

use actix_web::Error;
use actix_web::body::{BoxBody, EitherBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::{ConnectionType, Method, header};
use actix_web::middleware::Next;
use actix_web::web::Data;

use super::door::Door;
use super::reply;
use super::routes::web;
use crate::table::Problem;

/// A supervisor must not take a busy server for a dead one.
const EXEMPT: [&str; 2] = ["/healthz", "/readyz"];

pub(super) async fn enforce<B: MessageBody>(
    door: Data<Door>,
    request: ServiceRequest,
    next: Next<B>,
) -> Result<ServiceResponse<EitherBody<B, BoxBody>>, Error> {
    let is_event_source = || {
        request.method() == Method::GET
            && request.path().ends_with("/events")
            && request.headers().get(header::ACCEPT).is_some_and(|accepted| accepted == reply::EVENT_STREAM)
    };
    let mut response = match admit(&door, &request) {
        Ok(()) => next.call(request).await?.map_into_left_body(),
        Err(_) if is_event_source() => request.into_response(reply::come_back_later()).map_into_right_body(),
        Err(problem) => request.error_response(problem).map_into_right_body(),
    };
    if door.connections.are_scarce() {
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    }
    Ok(response)
}

fn admit(door: &Door, request: &ServiceRequest) -> Result<(), Problem> {
    if EXEMPT.contains(&request.path()) {
        return Ok(());
    }
    door.connections.check()?;
    match door.rate_limit.client_of(request.request()) {
        // A browser asks for dozens of modules at once, and does not ask again for one that is refused.
        Some(client) if web::file_at(request.path()).is_none() => door.rate_limit.admit(client),
        _ => Ok(()),
    }
}
