//! What the work for all clubs shares.

use std::sync::Arc;

use super::AllowList;
use crate::referee::Referee;

#[derive(Clone)]
pub(crate) struct Clubs {
    pub(super) referee: Arc<Referee>,
    pub(super) max_clubs: u32,
    pub(super) allowed: Arc<AllowList>,
}
