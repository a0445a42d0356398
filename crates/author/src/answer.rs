//! Finding the JSON in an answer, and saying what is wrong with it.

use std::fmt;

use present::words::{aside, cause_and_fix};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// In bytes. It is many times the longest that any task calls for.
const LONGEST_ANSWER: usize = 256 << 10;

/// What is wrong with an answer, in words that a person or a model can act on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Faults(Vec<String>);

impl Faults {
    /// More than this would only bury the first.
    const MOST: usize = 8;
    const LONGEST: usize = 300;

    pub(crate) fn one(fault: impl fmt::Display) -> Self {
        let mut faults = Self::default();
        faults.add(fault);
        faults
    }

    pub(crate) fn add(&mut self, fault: impl fmt::Display) {
        let fault = fault.to_string();
        let (cause, fix) = cause_and_fix(&fault);
        let fault = one_line(&format!("{cause}{}", aside(fix)), Self::LONGEST);
        if self.0.len() < Self::MOST && !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }

    pub(crate) fn limit_length(&mut self, what: impl fmt::Display, text: &str, most: usize) {
        if text.chars().nth(most).is_some() {
            self.add(format!("{what} is too long (keep it to {most} characters)"));
        }
    }

    /// The work, if nothing is wrong.
    pub(crate) fn or<T>(self, work: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(work) } else { Err(self) }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// What a model is told of them.
    pub(crate) fn request_for_repair(&self) -> String {
        format!("That has faults:\n- {}\nMend them, and give the whole JSON again.", self.0.join("\n- "))
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("; "))
    }
}

/// The start of a text, with single spaces for its breaks and control characters.
pub(crate) fn one_line(text: &str, most: usize) -> String {
    let words =
        text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").chars().take(most).collect()
}

/// The object in an answer, without the thoughts, the fence or the talk that a chat puts around it.
pub(crate) fn json_in(answer: &str) -> Result<Value, Faults> {
    if answer.len() > LONGEST_ANSWER {
        return Err(Faults::one(format!("it is longer than {} KB", LONGEST_ANSWER >> 10)));
    }
    let mut rest = answer.trim_start();
    if !rest.starts_with('{') {
        for opening in ["</think>", "```json"] {
            rest = rest.split_once(opening).map_or(rest, |(_, after)| after);
        }
    }
    let start = rest.find('{').ok_or_else(|| Faults::one("it has no JSON object in it"))?;
    match serde_json::Deserializer::from_str(&rest[start..]).into_iter().next() {
        Some(Ok(json)) => Ok(without_nulls(json)),
        Some(Err(error)) if !error.is_eof() => Err(Faults::one(format!("its JSON is malformed: {error}"))),
        _ => Err(Faults::one("its JSON is cut off before the end")),
    }
}

/// Structured output cannot leave a field out, so it writes `null`.
fn without_nulls(json: Value) -> Value {
    match json {
        Value::Object(fields) => {
            fields.into_iter().filter(|(_, own)| !own.is_null()).map(|(key, own)| (key, without_nulls(own))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

pub(crate) fn decode<T: DeserializeOwned>(json: Value) -> Result<T, Faults> {
    serde_path_to_error::deserialize(json).map_err(Faults::one)
}
