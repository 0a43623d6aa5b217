//! The Software-Challenge protocol over TCP.

mod administration;
mod bad_input;
mod clocks;
mod forfeits;
mod hall;
mod joining;
mod no_shows;
mod peer;
mod real_bots;
mod reservations;
mod seasons;
mod second_door;
mod settings;
mod translate;
