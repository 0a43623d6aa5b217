//! What is fixed when a game is created.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Moment, Name, Timing};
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

/// What binds a game to its club. It is stored as it is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ClubTie {
    pub(crate) id: Uuid,
    /// Such a game has no owner's token.
    pub(crate) opened_by_player: bool,
    /// Whether the way in which it began allows a rating.
    pub(crate) may_be_rated: bool,
    /// With the game's number there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tournament: Option<(Uuid, u32)>,
}
