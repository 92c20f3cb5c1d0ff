//! The native control for each type of param. The browser keeps its text, and the card's drafts have a copy.

use leptos::{attr::Attribute, prelude::*};

use super::{card::Card, typed};
use crate::{Date, Param, ParamType, ui::flag};

/// Whether its value is picked from a list and not typed.
pub(super) fn is_picked(param: &Param) -> bool {
    matches!(param.kind, ParamType::Boolean | ParamType::Enum)
}

/// What the field of `param` holds: the user's draft, or else the present value.
pub(super) fn text_of(card: Card, param: &Param) -> String {
    card.drafts.text(&param.name).unwrap_or_else(|| saved_text(card, param))
}

pub(super) fn saved_text(card: Card, param: &Param) -> String {
    let value = card.flow.read().args.get(&param.name).cloned();
    value.map(|value| typed::write(param, &value, &card.words.locale())).unwrap_or_default()
}

/// How a control relates to the rest of its field.
#[derive(Clone, Copy)]
pub(super) struct Wiring {
    pub card: Card,
    pub param: Memo<Param>,
    pub is_invalid: Signal<bool>,
}

impl Wiring {
    /// That of the control, which the label names.
    pub fn id(self) -> String {
        format!("ava-field-{}", self.card.id)
    }

    /// That of what describes the control.
    pub fn hint_id(self) -> String {
        format!("{}-hint", self.id())
    }

    fn attributes(self) -> impl Attribute {
        view! {
            <{..}
                aria-describedby=self.hint_id()
                aria-required=flag(self.param.read_untracked().required)
                aria-invalid=move || flag(self.is_invalid.get())
            />
        }
    }

    fn note(self, text: String) {
        self.card.note_typing(&self.param.read_untracked().name, text);
    }
}

#[component]
pub(super) fn Control(wiring: Wiring) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    let half = Memo::new(move |_| card.flow.read().half_given.as_ref()?.as_str().map(str::to_owned));
    let control = move |half: Option<String>| {
        let text = untrack(|| text_of(card, &param.read()));
        match half {
            Some(half) => view! { <DayAndTime wiring half/> }.into_any(),
            None if is_picked(&param.read_untracked()) => view! { <Choices wiring text/> }.into_any(),
            None => view! { <TextBox wiring text/> }.into_any(),
        }
    };
    view! { <For each=move || [half.get()] key=Option::clone children=control/> }
}

#[component]
fn TextBox(wiring: Wiring, text: String) -> impl IntoView {
    let param = wiring.param.get_untracked();
    let may_be_negative = param.range.is_some_and(|(least, _)| least < 0);
    let (kind, keyboard, purpose) = match param.kind {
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
    let is_long = param.composed || param.kind == ParamType::Json || text.contains('\n');
    let shared = view! {
        <{..}
            class="ava-control"
            id=wiring.id()
            name=param.name
            autocomplete=param.autocomplete.or(purpose.map(str::to_owned))
            dir=(param.kind == ParamType::String).then_some("auto")
            on:input=move |event| wiring.note(event_target_value(&event))
        />
    };
    let described = wiring.attributes();
    if is_long {
        view! { <textarea {..shared} {..described} rows="3" prop:value=text></textarea> }.into_any()
    } else {
        view! { <input {..shared} {..described} type=kind value=text inputmode=keyboard/> }.into_any()
    }
}

/// A `datetime-local` control cannot show a day without a time, or a time without a day, so this has one for each.
#[component]
fn DayAndTime(wiring: Wiring, half: String) -> impl IntoView {
    let is_day = half.parse::<Date>().is_ok();
    let parts = StoredValue::new(if is_day { [half, String::new()] } else { [String::new(), half] });
    let note = move || wiring.note(parts.read_value().join("T"));
    note();
    let input = move |at: usize, kind, label| {
        let change = move |event| {
            parts.write_value()[at] = event_target_value(&event);
            note();
        };
        view! {
            <input
                {..wiring.attributes()}
                class="ava-control"
                type=kind
                id=(parts.read_value()[at].is_empty()).then(|| wiring.id())
                value=parts.read_value()[at].clone()
                aria-label=wiring.card.words.live(label)
                on:input=change
            />
        }
    };
    view! { <div class="ava-pair">{input(0, "date", "card.day")} {input(1, "time", "card.time")}</div> }
}

#[component]
fn Choices(wiring: Wiring, text: String) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    let Param { name, kind, required, values, .. } = param.get_untracked();
    let mut choices =
        if kind == ParamType::Boolean { vec!["true".to_owned(), "false".to_owned()] } else { values };
    choices.extend((!required).then(String::new));
    let radio = |choice: String| {
        let (value, is_checked) = (choice.clone(), choice == text);
        let label = move || match (kind, choice.as_str()) {
            (_, "") => card.words.text("card.none"),
            (ParamType::Boolean, "true") => card.words.text("card.yes"),
            (ParamType::Boolean, _) => card.words.text("card.no"),
            _ => param.read().label_of(&choice),
        };
        view! {
            <label class="ava-choice">
                <input type="radio" name=name.clone() value=value checked=is_checked/>
                <span>{label}</span>
            </label>
        }
    };
    view! {
        <div
            {..wiring.attributes()}
            class="ava-choices"
            role="radiogroup"
            aria-label=move || param.read().label.clone()
            on:input=move |event| wiring.note(event_target_value(&event))
        >
            {choices.into_iter().map(radio).collect_view()}
        </div>
    }
}
