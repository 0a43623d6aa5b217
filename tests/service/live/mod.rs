//! What happens without a request: events, waits and clocks.

mod clocks;
mod events;
mod stream_limits;
mod turns;
mod waits;
