//! The native controls of a param, with their label. The browser keeps their text, and the card's drafts have a copy.

use avatar_actions_core::declaration::Editor;
use leptos::{attr::Attribute, html, prelude::*};
use wasm_bindgen::JsValue;

use super::{editors, kind::Kind, value::ShownValue, wiring::Wiring};
use crate::{Date, Param, ParamType, browser::reflect};

/// The controls of a field's own param.
#[component]
pub(super) fn FieldControl(wiring: Wiring) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    let shape = Memo::new(move |_| {
        let half = card.flow.read().half_given.as_ref().and_then(|half| half.as_str().map(str::to_owned));
        (half, param.read().kind == ParamType::Json)
    });
    let control = move |(half, _): (Option<String>, bool)| match half {
        Some(half) => view! { <Label wiring/> <DayAndTime wiring half/> }.into_any(),
        None => view! { <Control wiring/> }.into_any(),
    };
    view! { <For each=move || [shape.get()] key=Clone::clone children=control/> }
}

#[component]
pub(super) fn Control(wiring: Wiring) -> AnyView {
    let has_lines = untrack(|| wiring.draft()).as_str().is_some_and(|text| text.contains('\n'));
    match wiring.editor() {
        Editor::Line { kind, keyboard, purpose } if !has_lines => {
            view! { <Label wiring/> <Line wiring kind keyboard purpose/> }.into_any()
        }
        Editor::Line { .. } | Editor::Area => view! { <Label wiring/> <Area wiring/> }.into_any(),
        Editor::Choices => view! { <Choices wiring/> }.into_any(),
        Editor::None => view! { <InConversation wiring/> }.into_any(),
        _ => editors::control(wiring),
    }
}

/// Stands in for the control of a param that has none.
#[component]
pub(super) fn InConversation(wiring: Wiring) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    view! {
        <p class="ava-label">{move || wiring.label()}</p>
        // The chat can change it while this is open, and a yes is for what is shown.
        {(card.kind == Kind::Review).then(|| view! { <ShownValue card param/> })}
        <p class="ava-caption">{card.words.live("card.in_conversation")}</p>
    }
}

/// A review's row shows the label of the field's own param, so the stylesheet hides that one there.
pub(super) fn label_class(wiring: Wiring) -> &'static str {
    if wiring.pointer().is_empty() { "ava-label" } else { "ava-part-label" }
}

#[component]
pub(super) fn Label(
    wiring: Wiring,
    /// The control that it names, where the param has several.
    #[prop(optional)]
    of: Option<Wiring>,
) -> impl IntoView {
    view! { <label class=label_class(wiring) for=of.unwrap_or(wiring).id()>{move || wiring.label()}</label> }
}

#[component]
pub(super) fn Line(
    wiring: Wiring,
    #[prop(default = "text")] kind: &'static str,
    #[prop(optional_no_strip)] keyboard: Option<&'static str>,
    #[prop(optional_no_strip)] purpose: Option<&'static str>,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let text = follow_draft(wiring, move || input.get_untracked().map(Into::into));
    view! { <input {..text_attributes(wiring, purpose)} node_ref=input type=kind value=text inputmode=keyboard/> }
}

#[component]
fn Area(wiring: Wiring) -> impl IntoView {
    let area = NodeRef::<html::Textarea>::new();
    let text = follow_draft(wiring, move || area.get_untracked().map(Into::into));
    view! { <textarea {..text_attributes(wiring, None)} node_ref=area rows="3" prop:value=text></textarea> }
}

fn text_attributes(wiring: Wiring, purpose: Option<&'static str>) -> impl Attribute {
    let param = wiring.param.get_untracked();
    let own = view! {
        <{..}
            class="ava-control"
            id=wiring.id()
            name=wiring.name()
            autocomplete=param.autocomplete.or(purpose.map(str::to_owned))
            dir=(param.kind == ParamType::String).then_some("auto")
            on:input=move |event| wiring.note(event_target_value(&event))
        />
    };
    (own, wiring.attributes())
}

/// Returns the control's first text, and writes any later one that the user did not type into it. To write back what
/// was typed would clear a date that is half filled in.
fn follow_draft(wiring: Wiring, control: impl Fn() -> Option<JsValue> + 'static) -> String {
    let text = wiring.text();
    Effect::new(move || {
        let text = JsValue::from(text.get());
        if let Some(control) = control().filter(|control| reflect::get(control, "value") != text) {
            reflect::set(&control, "value", &text);
        }
    });
    text.get_untracked()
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
fn Choices(wiring: Wiring) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    let Param { kind, required, values, .. } = param.get_untracked();
    let mut choices =
        if kind == ParamType::Boolean { vec!["true".to_owned(), "false".to_owned()] } else { values };
    choices.extend((!required).then(String::new));
    let text = wiring.text();
    let radio = |choice: String| {
        let (value, own) = (choice.clone(), choice.clone());
        let is_checked = Memo::new(move |_| *text.read() == own);
        let label = move || match (kind, choice.as_str()) {
            (_, "") => card.words.text("card.none"),
            (ParamType::Boolean, "true") => card.words.text("card.yes"),
            (ParamType::Boolean, _) => card.words.text("card.no"),
            _ => param.read().label_of(&choice),
        };
        view! {
            <label class="ava-choice">
                <input type="radio" name=wiring.name() value=value checked=is_checked.get_untracked() prop:checked=is_checked/>
                <span>{label}</span>
            </label>
        }
    };
    view! {
        // A radio group has a name of its own.
        <p class=label_class(wiring) aria-hidden="true">{move || wiring.label()}</p>
        <div
            {..wiring.attributes()}
            class="ava-choices"
            role="radiogroup"
            aria-label=move || wiring.label()
            on:input=move |event| wiring.note(event_target_value(&event))
        >
            {choices.into_iter().map(radio).collect_view()}
        </div>
    }
}
