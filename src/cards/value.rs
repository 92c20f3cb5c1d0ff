//! A detail as it is read back: text, a table for a list, or labelled lines for a group.

use avatar_actions_core::declaration::Editor;
use leptos::prelude::*;

use super::{card::Card, table::Table};
use crate::{ActionFlow, Param, Value, words::Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Text,
    Table,
    Lines,
}

impl Shape {
    /// A value that is not of its type is spelled out, since a table would leave out what it has no column for.
    pub fn of(param: &Param, value: &Value) -> Self {
        let fits = || param.can_show(value) && param.accept(value).is_some();
        match param.editor() {
            Editor::Rows | Editor::Checkboxes if fits() => Self::Table,
            Editor::Fields if fits() => Self::Lines,
            _ => Self::Text,
        }
    }

    /// The words that a check gave for a value stand for all of it.
    pub fn in_flow(flow: &ActionFlow, param: &Param) -> Self {
        let value = flow.args.get(&param.name).filter(|_| flow.shown.get(&param.name).is_none());
        value.map_or(Self::Text, |value| Self::of(param, value))
    }

    /// The value of `data-shape`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Table => "table",
            Self::Lines => "lines",
        }
    }
}

#[component]
pub(super) fn ShownValue(card: Card, param: Memo<Param>) -> impl IntoView {
    let words = card.words;
    move || {
        let (flow, param) = (card.flow.get(), param.get());
        let text = match flow.args.get(&param.name) {
            Some(value) if Shape::in_flow(&flow, &param) != Shape::Text => {
                return shown(
                    words,
                    &param,
                    value,
                    flow.changed_rows.get(&param.name).map_or(&[], Vec::as_slice),
                );
            }
            Some(value) => words.value(&param, value, &flow.shown),
            None => {
                words.text(if flow.changed.contains(&param.name) { "card.none" } else { "card.optional" })
            }
        };
        view! { <Text text/> }.into_any()
    }
}

/// Isolated, so that an address or a number keeps its order in a right-to-left page.
#[component]
pub(super) fn Text(text: String) -> impl IntoView {
    view! { <span class="ava-value"><bdi>{text}</bdi></span> }
}

fn shown(words: Words, param: &Param, value: &Value, changed_rows: &[usize]) -> AnyView {
    let line = |(key, field, value): (String, &Param, &Value)| {
        view! {
            <div data-field=key data-shape=Shape::of(field, value).name()>
                <dt>{field.label.clone()}</dt>
                <dd>{shown(words, field, value, &[])}</dd>
            </div>
        }
    };
    match Shape::of(param, value) {
        Shape::Text => view! { <Text text=words.wording(&param.wording(value))/> }.into_any(),
        Shape::Table => Table::of(words, param, value).view(words, changed_rows),
        Shape::Lines => {
            view! { <dl class="ava-lines">{param.parts(value).into_iter().map(line).collect_view()}</dl> }
                .into_any()
        }
    }
}
