//! What is fixed when a game is created.

use uuid::Uuid;

use super::{ClubTie, Moment, Name, Timing};
use crate::formats::json::Raw;
use crate::games::Kind;

pub(crate) struct Setup {
    pub(crate) id: Uuid,
    pub(crate) kind: &'static dyn Kind,
    pub(crate) name: Option<Name>,
    pub(crate) private: bool,
    pub(crate) fair: bool,
    pub(crate) seed: String,
    /// Whether the creator chose the seed.
    pub(crate) seeded: bool,
    pub(crate) timing: Timing,
    /// All options, as the API shows them.
    pub(crate) options: Raw,
    pub(crate) club: Option<ClubTie>,
    pub(crate) metadata: Option<Raw>,
    pub(crate) created_at: Moment,
}
