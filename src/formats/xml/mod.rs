//! XML as the Software-Challenge uses it: small messages, alone or inside one endless `<protocol>`.

mod element;
mod reader;
mod stream;
mod writer;

pub(crate) use element::Element;
pub(crate) use reader::{Fault, Item, Items, parse};
pub(crate) use stream::Stream;
pub(crate) use writer::escape;

#[cfg(test)]
mod tests;
