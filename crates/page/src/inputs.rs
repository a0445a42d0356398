//! Labelled controls that show what is stored. The server judges what is typed in them.

use std::fmt::Display;

use balance::{Difficulty, Role};
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use present::words::{capitalized, joined};
use rules::{Ruleset, same_name};

use crate::edition::rating_name;

/// A labelled control in a form.
pub(crate) fn field(label: &str, control: Markup) -> Markup {
    html! { label.field { span { (label) } (control) } }
}

/// A control's label and name, and what it shows while it is blank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Input<'a> {
    label: &'a str,
    name: &'a str,
    hint: &'a str,
}

pub(crate) const fn input<'a>(label: &'a str, name: &'a str) -> Input<'a> {
    Input { label, name, hint: "" }
}

impl<'a> Input<'a> {
    pub const fn or(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn text(self, value: &str) -> Markup {
        field(self.label, html! { input name=(self.name) value=(value) placeholder=(self.hint) autocomplete="off"; })
    }

    /// It is not of the type `number`, which would hide a mistyped value from the server.
    pub fn number(self, value: Option<impl Display>) -> Markup {
        let value = value.map(|value| value.to_string());
        let control = html! {
            input name=(self.name) value=[value] placeholder=(self.hint) inputmode="decimal" autocomplete="off";
        };
        field(self.label, control)
    }

    /// With commas between its entries. Left blank it is an empty list, unless it has a hint to stand for.
    pub fn list(self, entries: impl IntoIterator<Item = impl Display>) -> Markup {
        let control = html! {
            input name=(self.name) value=(joined(entries, ", ")) placeholder=(self.hint) autocomplete="off"
                data-list=(if self.hint.is_empty() { "or-empty" } else { "" });
        };
        field(self.label, control)
    }

    /// What is chosen is offered even if it is not among the words.
    pub fn choice(self, words: impl IntoIterator<Item = impl Display>, chosen: Option<&str>) -> Markup {
        let mut words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
        let place = chosen.map(|chosen| {
            let loosely = || words.iter().position(|word| same_name(word, chosen));
            words.iter().position(|word| word == chosen).or_else(loosely).unwrap_or_else(|| {
                words.push(chosen.to_owned());
                words.len() - 1
            })
        });
        self.select(words.iter().map(|word| (word.as_str(), capitalized(word))), place)
    }

    /// With the ruleset's own word beside each.
    pub fn difficulty(self, ruleset: Ruleset) -> Markup {
        self.select(Difficulty::ALL.iter().map(|&own| (own.word(), rating_name(own.into(), ruleset))), None)
    }

    /// Each option is a value and its label. The hint is a first choice that leaves the field out.
    fn select<'o>(self, options: impl Iterator<Item = (&'o str, String)>, chosen: Option<usize>) -> Markup {
        let control = html! {
            select name=(self.name) {
                @if !self.hint.is_empty() { option value="" { (self.hint) } }
                @for (place, (value, label)) in options.enumerate() {
                    option value=(value) selected[Some(place) == chosen] { (label) }
                }
            }
        };
        field(self.label, control)
    }
}

/// A radio button, drawn as a chip.
pub(crate) fn radio(name: &str, value: &str, label: &str, is_chosen: bool) -> Markup {
    chip("radio", name, value, label, is_chosen)
}

/// A checkbox, drawn as a chip.
pub(crate) fn checkbox(name: &str, value: &str, label: &str, is_chosen: bool) -> Markup {
    chip("checkbox", name, value, label, is_chosen)
}

fn chip(kind: &str, name: &str, value: &str, label: &str, is_chosen: bool) -> Markup {
    html! { label.pick { input type=(kind) name=(name) value=(value) checked[is_chosen]; span { (label) } } }
}

pub(crate) fn chips(legend: &str, chips: Markup) -> Markup {
    html! { fieldset.field { legend { (legend) } div.pick-row { (chips) } } }
}

/// Chips of which one is chosen. With `blank`, a first one of that name leaves the field out.
pub(crate) fn one_of<T: Display + PartialEq>(
    legend: &str,
    name: &str,
    blank: Option<&str>,
    all: &[T],
    chosen: Option<T>,
    label: impl Fn(&T) -> String,
) -> Markup {
    let row = html! {
        @if let Some(blank) = blank { (radio(name, "", blank, chosen.is_none())) }
        @for own in all { (radio(name, &own.to_string(), &label(own), chosen.as_ref() == Some(own))) }
    };
    chips(legend, row)
}

/// The same for a difficulty, with the ruleset's own word beside each.
pub(crate) fn difficulty(
    legend: &str,
    name: &str,
    blank: Option<&str>,
    chosen: Option<Difficulty>,
    ruleset: Ruleset,
) -> Markup {
    one_of(legend, name, blank, Difficulty::ALL, chosen, |&own| rating_name(own.into(), ruleset))
}

pub(crate) fn roles(chosen: impl Fn(Role) -> bool) -> Markup {
    chips(
        "Roles",
        html! { @for &role in Role::ALL { (checkbox("roles[]", role.word(), &capitalized(role), chosen(role))) } },
    )
}

/// A name as part of an address or an id.
pub(crate) fn escaped(name: &str) -> impl Display {
    utf8_percent_encode(name, NON_ALPHANUMERIC)
}

/// Every challenge rating, as it is written.
pub(crate) fn challenges() -> impl Iterator<Item = String> {
    ["0", "1/8", "1/4", "1/2"].map(str::to_owned).into_iter().chain((1..=30).map(|whole: u8| whole.to_string()))
}
