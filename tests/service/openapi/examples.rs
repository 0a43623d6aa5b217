//! Collects examples under the names by which the document refers to them.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use uuid::Uuid;

use crate::support::Reply;

const ID: Uuid = uuid::uuid!("01963a52-7c00-7d41-b2a6-58e1c09f34d7");
const CURSOR: &str = "000632d3d8e46000c09f34d7";
const TIME: &str = "2025-04-15T16:40:00.000Z";

#[derive(Default)]
pub struct Examples(BTreeMap<String, Value>);

impl Examples {
    #[track_caller]
    pub fn add(&mut self, name: &str, value: &Value) {
        let masked: Value = serde_json::from_str(&mask(&value.to_string())).unwrap();
        assert!(self.0.insert(name.into(), json!({"value": masked})).is_none(), "{name} is recorded twice");
    }

    /// Records a request's body, and returns it for sending.
    #[track_caller]
    pub fn request(&mut self, name: &str, body: Value) -> String {
        self.add(name, &body);
        body.as_str().map_or_else(|| body.to_string(), String::from)
    }

    /// Names a successful answer by its operation and its media type.
    #[track_caller]
    pub fn answer(&mut self, operation: &str, reply: Reply) -> Value {
        let (name, body) = read(operation, &reply);
        self.add(&name, &body);
        body
    }

    /// For a text that is too long, or whose rest differs from run to run.
    #[track_caller]
    pub fn start_of_answer(&mut self, operation: &str, reply: Reply, up_to: &str) {
        let end = reply.text().find(up_to).unwrap() + up_to.len();
        self.add_part(&read(operation, &reply).0, &reply.text()[..end].into());
    }

    pub fn add_part(&mut self, name: &str, part: &Value) {
        self.add(name, part);
        self.0.get_mut(name).unwrap()["summary"] = "Only its start".into();
    }

    #[track_caller]
    pub fn problem(&mut self, code: &str, reply: Reply) {
        let problem: Value = serde_json::from_slice(&reply.body).unwrap();
        assert_eq!(problem["code"], code, "{}", reply.text());
        self.add(&format!("problem.{code}"), &problem);
    }

    pub fn into_json(self) -> Value {
        self.0.into_iter().collect()
    }
}

#[track_caller]
fn read(operation: &str, reply: &Reply) -> (String, Value) {
    assert!(matches!(reply.status, 200 | 201), "{operation}: {}", reply.text());
    let format = reply.header("content-type").unwrap().split(['/', '+', ';']).nth(1).unwrap();
    let body = if format == "json" { reply.with_status(reply.status) } else { reply.text().into() };
    (format!("{operation}.response.{format}"), body)
}

/// Puts fixed ids, secrets and times of the same form in the place of real ones.
fn mask(text: &str) -> String {
    let mut secrets = 0;
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && !"-:.".contains(letter);
    let mut masked = String::new();
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        masked += &match (word.len(), word.parse::<Uuid>()) {
            (24, _) if hex::decode(word).is_ok() => CURSOR.into(),
            (32, Ok(_)) => ID.simple().to_string(),
            (36, Ok(_)) => ID.to_string(),
            (64, _) if hex::decode(word).is_ok() => {
                secrets += 1;
                format!("{}{}", ID.simple(), format!("{secrets:x}").repeat(32))
            }
            _ if word.parse::<jiff::Timestamp>().is_ok() => TIME.into(),
            _ => word.into(),
        };
        masked += &piece[word.len()..];
    }
    masked
}
