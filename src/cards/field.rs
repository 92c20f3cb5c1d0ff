//! The form for one param: its native control, and what is wrong with its value.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;
use web_sys::Event;

use super::{Card, focus, frame, typed};
use crate::{
    Args, Param, ParamType, Value, browser,
    hooks::Request,
    markup::{El, el},
};

pub(super) struct Field<'a> {
    pub card: Card,
    pub param: &'a Param,
    /// What shows under the control, and describes it.
    pub hint: Option<El>,
    /// The phrase code of the button that sends the value.
    pub submit: &'static str,
    pub other_button: El,
    pub on_sent: fn(Card, &Event),
}

/// How far the user has come with a field.
#[derive(Default)]
pub(super) struct Filling {
    /// What the control started with. From then on the browser keeps its value.
    initial: String,
    text: String,
    problem: Option<Phrase>,
}

impl Filling {
    pub fn new(text: &str) -> Self {
        Self { initial: text.to_owned(), text: text.to_owned(), problem: None }
    }

    pub fn is_changed(&self) -> bool {
        self.text != self.initial
    }
}

impl Field<'_> {
    pub fn form(self) -> El {
        let Self { card, param, hint, submit, other_button, on_sent } = self;
        let Filling { initial, problem, .. } = &card.own.read().filling;
        let id = format!("ava-field-{}", card.id);
        let hint_id = format!("{id}-hint");

        let control = control(card, param, &id, initial)
            .attr("aria-describedby", &hint_id)
            .flag("aria-required", param.required)
            .flag("aria-invalid", problem.is_some());
        let label = match choices(param) {
            Some(_) => el("p", "ava-label").attr("aria-hidden", "true"),
            None => el("label", "ava-label").attr("for", &id),
        };
        let problem = problem.as_ref().map(|problem| frame::problem(&card.words.phrase(problem)));
        let submit = el("button", "ava-button").attr("data-variant", "primary").says(card.words, submit);

        let (name, param) = (param.name.clone(), param.clone());
        el("form", "ava-form")
            .attr("novalidate", "")
            .child(label.text(&param.label))
            .child(control)
            .child(el("div", "ava-hints").attr("id", &hint_id).child_if(problem).child_if(hint))
            .child(el("div", "ava-buttons").child(submit).child(other_button))
            .on("input", move |event| note_typing(card, &name, &event_target_value(&event)))
            .on("submit", move |event| {
                event.prevent_default();
                // The card may stand inside a form of the app's.
                event.stop_propagation();
                if send(card, &param, &event_target(&event)) {
                    on_sent(card, &event);
                }
            })
    }
}

fn note_typing(card: Card, param: &str, text: &str) {
    card.source.flow().inspect(|flow| card.board().keep_typed(&flow.action_id, param, text));
    card.change(&mut |own| (own.filling.text, own.filling.problem) = (text.to_owned(), None));
}

/// Sends the value, or shows what is wrong with it.
fn send(card: Card, param: &Param, form: &web_sys::Element) -> bool {
    let control = focus::find(form, "input,textarea");
    let Some(text) = card.own.try_read().map(|own| own.filling.text.clone()) else { return false };
    match read(card, param, &text, control.as_ref()) {
        Ok(value) => card.send(Request::Input(Args::new().with(&param.name, value))),
        Err(problem) => {
            card.change(&mut |own| own.filling.problem = Some(problem.clone()));
            control.inspect(|control| _ = focus::give(control));
            false
        }
    }
}

fn read(card: Card, param: &Param, text: &str, control: Option<&web_sys::Element>) -> Result<Value, Phrase> {
    // A date control that is half filled in has no value, which must not pass for clearing it.
    let is_partial = control
        .is_some_and(|control| browser::get(&browser::get(control, "validity"), "badInput").is_truthy());
    let mut param = param.clone();
    param.required |= is_partial;
    typed::read(&param, text, decimal_mark(card))
}

pub(super) fn decimal_mark(card: Card) -> char {
    let half = card.words.value(&Param::new("", ParamType::Number), &0.5.into(), &Args::new());
    if half.contains([',']) { ',' } else { '.' }
}

/// The values of a param that is picked and not typed, as its field holds them.
fn choices(param: &Param) -> Option<Vec<String>> {
    let mut choices = match param.kind {
        ParamType::Boolean => vec!["true".to_owned(), "false".to_owned()],
        ParamType::Enum => param.values.clone(),
        _ => return None,
    };
    choices.extend((!param.required).then(String::new));
    Some(choices)
}

fn control(card: Card, param: &Param, id: &str, text: &str) -> El {
    if let Some(choices) = choices(param) {
        let radios = choices.iter().map(|choice| radio(card, param, choice, choice == text));
        return el("div", "ava-choices")
            .attr("role", "radiogroup")
            .attr("aria-label", &param.label)
            .children(radios);
    }
    let may_be_negative = param.range.is_some_and(|(least, _)| least < 0);
    let (kind, mode, purpose) = match param.kind {
        ParamType::Email => ("email", Some("email"), Some("email")),
        ParamType::Phone => ("tel", Some("tel"), Some("tel")),
        ParamType::Date => ("date", None, None),
        ParamType::Time => ("time", None, None),
        ParamType::DateTime => ("datetime-local", None, None),
        // `type=number` drops what it cannot read, and the number pads of iOS have no minus.
        ParamType::Number if may_be_negative => ("text", None, None),
        ParamType::Number => ("text", Some(if param.range.is_some() { "numeric" } else { "decimal" }), None),
        _ => ("text", None, (param.name == "name").then_some("name")),
    };
    let control = if param.composed || param.kind == ParamType::Json || text.contains(['\n']) {
        el("textarea", "ava-control").attr("rows", "3").text(text)
    } else {
        el("input", "ava-control").attr("type", kind).attr("value", text).attr_if("inputmode", mode)
    };
    control
        .attr("id", id)
        .attr("name", &param.name)
        .attr_if("autocomplete", param.autocomplete.as_deref().or(purpose))
        .attr_if("dir", (param.kind == ParamType::String).then_some("auto"))
}

fn radio(card: Card, param: &Param, choice: &str, is_checked: bool) -> El {
    let label = el("span", "");
    let label = match (param.kind, choice) {
        (_, "") => label.says(card.words, "card.none"),
        (ParamType::Boolean, "true") => label.says(card.words, "card.yes"),
        (ParamType::Boolean, _) => label.says(card.words, "card.no"),
        _ => label.text(&param.label_of(choice)),
    };
    let input = el("input", "")
        .attr("type", "radio")
        .attr("name", &param.name)
        .attr("value", choice)
        .attr_if("checked", is_checked.then_some(""));
    el("label", "ava-choice").key(choice).child(input).child(label)
}
