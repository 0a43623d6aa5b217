//! Reading input within limits, as people really save it, and repeating users' text safely.

pub(crate) mod document;
pub(crate) mod json;
pub(crate) mod text;
pub(crate) mod xml;
