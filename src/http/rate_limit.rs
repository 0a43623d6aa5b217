//! A limit on each client's requests.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use actix_web::Error;
use actix_web::body::{BoxBody, EitherBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap};
use actix_web::middleware::Next;
use actix_web::web::Data;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use super::reply;
use super::routes::web;
use crate::table::Code;

/// The limiter remembers every address until it is told to forget the quiet ones.
const REQUESTS_BETWEEN_CLEANUPS: u32 = 10_000;
/// A supervisor must not take a busy server for a dead one.
const EXEMPT: [&str; 2] = ["/healthz", "/readyz"];

pub(super) struct RateLimit {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    per_second: NonZeroU32,
    trusted_proxies: Vec<IpNet>,
    requests: AtomicU32,
}

impl RateLimit {
    pub(super) fn new(per_second: u32, trusted_proxies: Vec<IpNet>) -> Option<Self> {
        let per_second = NonZeroU32::new(per_second)?;
        Some(Self {
            limiter: RateLimiter::keyed(Quota::per_second(per_second)),
            per_second,
            trusted_proxies,
            requests: 0.into(),
        })
    }

    fn admits(&self, request: &ServiceRequest) -> bool {
        if self.requests.fetch_add(1, Ordering::Relaxed).is_multiple_of(REQUESTS_BETWEEN_CLEANUPS) {
            self.limiter.retain_recent();
        }
        let client = request.peer_addr().map(|peer| self.client(peer.ip(), request.headers()));
        EXEMPT.contains(&request.path())
            // A browser asks for dozens of modules at once, and does not ask again for one that is refused.
            || web::file_at(request.path()).is_some()
            || client.is_none_or(|client| self.limiter.check_key(&client).is_ok())
    }

    /// Each proxy appends whom it heard from. Left of the last trusted one, the client may have written anything.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines: Vec<_> =
            headers.get_all(header::X_FORWARDED_FOR).map(|line| line.to_str().unwrap_or_default()).collect();
        let mut hops = lines.iter().flat_map(|line| line.split(',')).rev().map(str::trim);
        let mut client = peer.to_canonical();
        while self.trusted_proxies.iter().any(|proxies| proxies.contains(&client)) {
            let address = |hop: &str| {
                hop.parse().ok().or_else(|| hop.parse::<SocketAddr>().ok().map(|with_port| with_port.ip()))
            };
            let Some(earlier) = hops.next().and_then(address) else { break };
            client = earlier.to_canonical();
        }
        match client {
            // One household has a whole /64 to choose from.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => client,
        }
    }
}

pub(super) async fn enforce<B: MessageBody>(
    limit: Data<Option<RateLimit>>,
    request: ServiceRequest,
    next: Next<B>,
) -> Result<ServiceResponse<EitherBody<B, BoxBody>>, Error> {
    let Some(limit) = Option::as_ref(&limit).filter(|limit| !limit.admits(&request)) else {
        return next.call(request).await.map(ServiceResponse::map_into_left_body);
    };
    let is_event_source = request.method() == Method::GET
        && request.path().ends_with("/events")
        && request.headers().get(header::ACCEPT).is_some_and(|accepted| accepted == reply::EVENT_STREAM);
    let response = if is_event_source {
        request.into_response(reply::come_back_later())
    } else {
        request.error_response(
            Code::RateLimited.because(format!("one address may send {} requests a second", limit.per_second)),
        )
    };
    Ok(response.map_into_right_body())
}
