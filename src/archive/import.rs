//! Games from files. Each move is checked again.

use super::{Imported, export, replay};
use crate::formats::document::{self, Syntax};
use crate::table::{Moment, Problem};

pub(crate) const MAX_IMPORT_BYTES: usize = 16 * 1024 * 1024;

/// Takes an export or a contest replay.
pub(crate) fn read(file: &[u8], now: Moment) -> Result<Imported, Problem> {
    document::with_text(file, MAX_IMPORT_BYTES, |syntax, text| match syntax {
        Syntax::Json => export::read(text, now),
        Syntax::Xml => replay::read(text, now),
    })
}
