//! Running the service: starting it, its limits, watching it, and copying its data.

mod copies;
mod fair_shares;
mod overload;
mod postgres;
mod rate_limits;
mod sizes;
mod starting;
mod storage;
mod tls;
mod upkeep;
mod watching;
