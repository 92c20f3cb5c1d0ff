//! The form for one param: its native control, and what is wrong with its value.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;
use web_sys::Event;

use super::{Card, focus, typed};
use crate::{
    Args, Param, ParamType, Value, browser,
    markup::{El, el, when},
};

pub(super) struct Field {
    pub card: Card,
    pub param: Param,
    pub text: String,
    /// What shows under the control, and describes it.
    pub hint: Option<AnyView>,
    /// The phrase code of the button that sends the value.
    pub submit: &'static str,
    pub other_button: El,
    pub on_sent: Box<dyn Fn(&Event)>,
}

impl Field {
    pub fn form(self) -> El {
        let Self { card, param, text, hint, submit, other_button, on_sent } = self;
        let id = format!("ava-field-{}", card.board.next_id());
        let hint_id = format!("{id}-hint");
        let problem = RwSignal::new(None::<Phrase>);

        let control = control(card, &param, &id, &text)
            .attr("aria-describedby", &hint_id)
            .attr_if("aria-required", param.required.then_some("true"))
            .flag("aria-invalid", move || problem.read().is_some());
        let label = match choices(&param) {
            Some(_) => el("p", "ava-label").attr("aria-hidden", "true"),
            None => el("label", "ava-label").attr("for", &id),
        };
        let explain = move || problem.get().map(|problem| card.words.phrase(&problem)).unwrap_or_default();
        let hints = el("div", "ava-hints").attr("id", &hint_id).child(when(
            move || problem.read().is_some(),
            move || el("p", "ava-problem").attr("role", "alert").text(explain),
        ));
        let submit = el("button", "ava-button").attr("data-variant", "primary").says(card.words, submit);

        let (text, name) = (StoredValue::new(text), param.name.clone());
        el("form", "ava-form")
            .attr("novalidate", "")
            .child(label.plain(&param.label))
            .child(control)
            .child(hint.into_iter().fold(hints, El::child))
            .child(el("div", "ava-buttons").child(submit).child(other_button))
            .on("input", move |event| {
                let typed = event_target_value(&event);
                card.board.keep_typed(&card.flow().action_id, &name, &typed);
                text.set_value(typed);
                problem.set(None);
            })
            .on("submit", move |event| {
                event.prevent_default();
                // The card may stand inside a form of the app's.
                event.stop_propagation();
                let control = focus::find(&event_target(&event), "input,textarea");
                match read(card, &param, &text.get_value(), control.as_ref()) {
                    Ok(value) => {
                        if card.sent(card.handle.input(Args::new().with(&param.name, value))) {
                            on_sent(&event);
                        }
                    }
                    Err(why) => {
                        problem.set(Some(why));
                        control.inspect(|control| _ = focus::give(control));
                    }
                }
            })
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
    if half.contains(',') { ',' } else { '.' }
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
    let control = if param.composed || param.kind == ParamType::Json || text.contains('\n') {
        let area = el("textarea", "ava-control").attr("rows", "3");
        if text.is_empty() { area } else { area.plain(text) }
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
        _ => label.plain(&param.label_of(choice)),
    };
    let input = el("input", "")
        .attr("type", "radio")
        .attr("name", &param.name)
        .attr("value", choice)
        .attr_if("checked", is_checked.then_some(""));
    el("label", "ava-choice").child(input).child(label)
}
