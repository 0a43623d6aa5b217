//! The XML protocol of the Software-Challenge: its messages, and its TCP door.

mod absence;
mod admin;
mod attendance;
mod chair;
mod door;
mod idle;
mod inbox;
mod listener;
mod observer;
mod outbox;
mod parting;
mod player;
pub(crate) mod protocol;
mod replays;
mod reservation;
mod seating;
mod session;
mod timer;

pub(crate) use door::{DEFAULT_GAP_MS, Settings};
use door::{Door, RETRY_PAUSE};
pub(crate) use listener::serve;
