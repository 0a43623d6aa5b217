//! Messages as they go out on a connection, to bots that read into a buffer of a fixed size.

use super::{Message, errorpacket};
use crate::formats::xml::Element;

const MAX_WRITE_BYTES: usize = 3500;
/// The first write on a connection starts with this.
pub(crate) const OPENING: &str = "<protocol>";
const MAX_ECHOED_NAME_CHARS: usize = 60;

/// With its white space before it, and none inside if it would be too long otherwise.
pub(crate) fn framed(message: &Element) -> String {
    let text = format!("\n  {}", message.indented(1));
    if fits(&text) { text } else { format!("\n  {}", message.compact()) }
}

fn fits(text: &str) -> bool {
    OPENING.len() + text.len() < MAX_WRITE_BYTES
}

/// An `errorpacket` that repeats `request`. Of a long one, or one with a password, it repeats only the name.
pub(crate) fn refusal(detail: &str, request: &Element) -> Element {
    let whole =
        Message::Errorpacket { detail: detail.into(), original_request: Some(Message::original(request)) };
    match whole.into_xml() {
        Ok(whole) if request.name != "authenticate" && fits(&framed(&whole)) => whole,
        _ => {
            let name: String = request.name.chars().take(MAX_ECHOED_NAME_CHARS).collect();
            errorpacket(detail).with_children([Element::new("originalRequest").with("class", name)])
        }
    }
}
