//! The routes. Each file declares its own, above their handlers.

mod actions;
mod analysis;
mod boards;
mod clubs;
mod copies;
mod documentation;
mod events;
mod feed;
mod game;
mod games;
mod history;
mod kinds;
mod moves;
mod operation;
mod players;
mod search;
mod seats;
mod tournaments;
mod translate;
pub(super) mod web;

use super::openapi::Chapter;
use super::router::Route;

type Routes = fn() -> Vec<Route>;

/// The name of each chapter of the OpenAPI document, what it is about, and its files.
const CHAPTERS: [(&str, &str, &[Routes]); 6] = [
    (
        "Games",
        "Create games, find them and watch them.",
        &[
            kinds::routes,
            games::routes,
            search::routes,
            game::routes,
            boards::routes,
            events::routes,
            history::routes,
            boards::reports,
            analysis::routes,
        ],
    ),
    ("Play", "Move, and steer a game.", &[moves::routes, actions::routes]),
    ("Seats", "Take seats, and replace tokens.", &[seats::routes]),
    (
        "Copies",
        "Fork, export and import games, and translate messages.",
        &[copies::routes, translate::routes],
    ),
    (
        "Clubs",
        "Players with lasting names, one feed for all their games, standings and tournaments.",
        &[clubs::routes, players::routes, feed::routes, tournaments::routes],
    ),
    (
        "Server",
        "Health, metrics and this document.",
        &[operation::routes, documentation::routes, web::routes],
    ),
];

pub(super) fn all() -> Vec<Route> {
    CHAPTERS.iter().flat_map(|(.., files)| *files).flat_map(|routes| routes()).collect()
}

pub(super) fn operations() -> Vec<Chapter> {
    let chapter = |(name, about, files): (_, _, &[Routes])| {
        let routes = files.iter().flat_map(|routes| routes());
        Chapter { name, about, operations: routes.filter_map(|route| route.operation()).collect() }
    };
    CHAPTERS.map(chapter).into()
}
