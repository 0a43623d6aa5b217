//! What callers are told when the store fails.

use crate::store::StoreError;
use crate::table::{Advice, Code, Problem};

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Conflict | StoreError::Busy => Self::busy().caused_by(error),
            StoreError::Refused(cause) => Self::internal(cause),
            StoreError::Full => Code::Unavailable
                .because("the server's disk is full; deleting games makes room")
                .caused_by(error),
            StoreError::Unavailable(cause) => Code::Unavailable
                .because("the database is not available; try again")
                .with_advice(Advice::RepeatSafely)
                .caused_by(cause),
        }
    }
}
