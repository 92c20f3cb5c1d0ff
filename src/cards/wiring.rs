//! How a control relates to the rest of its field: its part of the draft, its ids, and the problem that is its own.

use avatar_actions_core::{
    client::Delivery,
    declaration::{Editor, Problem},
    language::Phrase,
};
use leptos::{attr::Attribute, prelude::*};

use super::{card::Card, frame, typed};
use crate::{Param, Value, ui::flag};

#[derive(Clone, Copy)]
pub(super) struct Wiring {
    pub card: Card,
    /// The field's param, or one that is inside it.
    pub param: Memo<Param>,
    /// The name of the field's param, its whole draft, and what is wrong with that.
    name: StoredValue<String>,
    whole: Memo<Value>,
    problem: Memo<Option<Problem>>,
    /// JSON Pointers into the draft: to the part of `param`, and to that of this control, such as a currency.
    part: StoredValue<String>,
    at: StoredValue<String>,
}

impl Wiring {
    pub fn new(card: Card, param: Memo<Param>) -> Self {
        let param = Memo::new(move |_| typed::edited(card, &param.read()));
        let problem = Memo::new(move |_| {
            let is_refused = card.delivery() == Delivery::Refused;
            card.problem.get().or(is_refused.then(|| Phrase::new("problem.refused").into()))
        });
        let (name, top) = (StoredValue::new(param.read_untracked().name.clone()), StoredValue::default());
        let whole = Memo::new(move |_| typed::draft(card, &param.read()));
        Self { card, param, name, whole, problem, part: top, at: top }
    }

    /// That of one of this param's controls.
    #[cfg(feature = "editors")]
    pub fn control(self, key: impl std::fmt::Display) -> Self {
        Self { at: StoredValue::new(format!("{}/{key}", self.pointer())), ..self }
    }

    /// That of one of this param's fields or items.
    #[cfg(feature = "editors")]
    pub fn inner(self, key: impl std::fmt::Display, param: Memo<Param>) -> Self {
        let at = self.control(key).at;
        Self { param, part: at, at, ..self }
    }

    pub fn pointer(self) -> String {
        self.at.try_get_value().unwrap_or_default()
    }

    pub fn editor(self) -> Editor {
        self.param.read_untracked().editor()
    }

    pub fn label(self) -> String {
        self.param.read().label.clone()
    }

    /// The control's name in its form.
    pub fn name(self) -> String {
        self.name.try_get_value().unwrap_or_default() + &self.pointer()
    }

    /// That of the control, which the label names.
    pub fn id(self) -> String {
        self.id_at(self.at)
    }

    /// That of what describes the control.
    pub fn hint_id(self) -> String {
        format!("{}--hint", self.id_at(self.part))
    }

    fn id_at(self, at: StoredValue<String>) -> String {
        format!("ava-field-{}{}", self.card.id, at.try_get_value().unwrap_or_default().replace('/', "-"))
    }

    /// The control's part of the draft. It tracks the draft.
    pub fn draft(self) -> Value {
        self.whole.try_with(|whole| whole.pointer(&self.pointer()).cloned()).flatten().unwrap_or_default()
    }

    pub fn text(self) -> Memo<String> {
        Memo::new(move |_| {
            let draft = self.draft();
            // That of a record which was picked is its label.
            draft.get("label").unwrap_or(&draft).as_str().unwrap_or_default().to_owned()
        })
    }

    pub fn note(self, draft: impl Into<Value>) {
        if let (Some(name), Some(mut whole)) = (self.name.try_get_value(), self.whole.try_get_untracked())
            && let Some(part) = whole.pointer_mut(&self.pointer())
        {
            *part = draft.into();
            self.card.note_typing(&name, whole);
        }
    }

    /// The problem that shows under this param. A field or an item shows its own.
    fn own_problem(self) -> Option<Problem> {
        let problem = self.problem.get()?;
        let rest = problem.at.strip_prefix(&self.part.try_get_value()?)?;
        let has_parts = matches!(self.editor(), Editor::Fields | Editor::Rows);
        (rest.is_empty() || !has_parts && rest.starts_with('/')).then_some(problem)
    }

    pub fn is_invalid(self) -> bool {
        self.own_problem().is_some_and(|problem| self.pointer().starts_with(&problem.at))
    }

    /// That of a unit which stands beside the control and cannot be changed.
    pub fn unit_id(self) -> String {
        format!("{}--unit", self.id_at(self.part))
    }

    pub fn attributes(self) -> impl Attribute {
        let has_fixed_unit = self.param.read_untracked().currencies.len() == 1;
        let described_by =
            if has_fixed_unit { format!("{} {}", self.unit_id(), self.hint_id()) } else { self.hint_id() };
        view! {
            <{..}
                data-at=self.pointer()
                aria-describedby=described_by
                aria-required=flag(self.param.read_untracked().required)
                aria-invalid=move || flag(self.is_invalid())
            />
        }
    }
}

/// What describes the controls of a param: its problem, and then `hint`.
#[component]
pub(super) fn Hints(wiring: Wiring, #[prop(optional_no_strip)] hint: Option<AnyView>) -> impl IntoView {
    let problem = Memo::new(move |_| wiring.own_problem());
    let say = move |problem: Problem| view! { <frame::Problem text=move || wiring.card.words.phrase(&problem.phrase)/> };
    view! { <div class="ava-hints" id=wiring.hint_id()>{move || problem.get().map(say)} {hint}</div> }
}
