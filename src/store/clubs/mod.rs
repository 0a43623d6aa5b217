//! The tables of clubs. No query joins two clubs.

mod events;
mod games;
mod members;
mod sequel;
mod standings;
mod webhooks;

pub(crate) use events::EventRow;
pub(crate) use members::{ClubRow, PlayerRow, TokenRow};
pub(crate) use sequel::{Placing, Rating, Sequel};
pub(crate) use standings::StandingRow;
pub(crate) use webhooks::WebhookRow;
