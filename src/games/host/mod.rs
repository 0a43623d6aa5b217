//! What a server needs of a kind beyond its rules: one trait for each job, and their erasure.

mod about;
mod draw;
mod erased;
mod erasure;
mod hosted;
mod narrate;
mod notation;
mod placeholders;
mod report;
mod schemas;
mod store;
mod verdict;

pub(crate) use about::{About, Absence};
pub(crate) use draw::{Draw, Scene};
pub(crate) use erased::{AnyMove, AnyNotation, Closing, Kind, Memento, Play, Played, WrittenMove};
pub(super) use erasure::KindOf;
pub(crate) use hosted::{Hosted, Rejection};
pub(crate) use narrate::Narrate;
pub(crate) use notation::Notation;
pub(crate) use placeholders::{of_kind, placeholders};
pub(crate) use report::{Report, ReportForm};
pub(crate) use schemas::{Explained, Schemas};
pub(crate) use store::Store;
pub(crate) use verdict::{Ending, Forfeit, Ranking, Verdict};
