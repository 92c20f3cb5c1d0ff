//! What the user has typed for the action in progress. It outlasts a card, since a check replaces that.

use std::collections::BTreeMap;

use avatar_actions_core::client::{Delivery, Effect};
use leptos::prelude::*;

use super::editors;
use crate::{ActionFlow, Value, hooks::AvatarHandle};

#[derive(Clone, Copy, Default)]
pub(super) struct Drafts {
    /// The draft of each field, by its param's name: JSON whose leaves are the texts of its controls.
    texts: RwSignal<BTreeMap<String, Value>>,
    editor: RwSignal<Editor>,
}

/// The review's editor.
#[derive(Clone, Default)]
enum Editor {
    #[default]
    Closed,
    Open(String),
    /// It stays open until the session has taken its value. Then that of `next` opens.
    Saving {
        param: String,
        next: Option<String>,
    },
}

impl Drafts {
    /// Those of the live flow.
    pub fn of(avatar: AvatarHandle) -> Self {
        avatar.shared(|| {
            let drafts = Self::default();
            avatar.observe(move |effect| match effect {
                Effect::Delivery(delivery) => drafts.end_saving(*delivery),
                Effect::Flow(flow) if !goes_on(avatar, flow.as_deref()) => drafts.clear(),
                Effect::Flow(Some(flow)) => drafts.follow(avatar, flow),
                _ => {}
            });
            drafts
        })
    }

    pub fn get(self, param: &str) -> Option<Value> {
        self.texts.try_read()?.get(param).cloned()
    }

    pub fn keep(self, param: &str, draft: Value) {
        self.texts.update(|texts| _ = texts.insert(param.to_owned(), draft));
    }

    /// The name of the param whose editor is open.
    pub fn editing(self) -> Option<String> {
        match self.editor.try_get()? {
            Editor::Closed => None,
            Editor::Open(param) | Editor::Saving { param, .. } => Some(param),
        }
    }

    /// Opens the editor of this param on its present value, or closes the editor for `None`.
    pub fn edit(self, param: Option<String>) {
        self.texts.update(BTreeMap::clear);
        self.editor.set(param.map_or(Editor::Closed, Editor::Open));
    }

    pub fn begin_saving(self, param: String, next: Option<String>) {
        self.editor.set(Editor::Saving { param, next });
    }

    fn end_saving(self, delivery: Delivery) {
        match (self.editor.try_get_untracked(), delivery) {
            (Some(Editor::Saving { next, .. }), Delivery::Taken) => {
                // The text stays, for the input card to show if a check refuses it.
                self.texts.update(|texts| texts.retain(|param, _| Some(param) != next.as_ref()));
                self.editor.set(next.map_or(Editor::Closed, Editor::Open));
            }
            (Some(Editor::Saving { param, .. }), Delivery::Refused | Delivery::Lost) => {
                self.editor.set(Editor::Open(param));
            }
            _ => {}
        }
    }

    /// Takes in the fields that have been given in another way, such as in the chat.
    fn follow(self, avatar: AvatarHandle, next: &ActionFlow) {
        let Some(Some(last)) = avatar.state.flow.try_get_untracked() else { return };
        for param in &next.params {
            if let (Some(mut draft), Some(value)) = (self.get(&param.name), next.args.get(&param.name)) {
                editors::follow(param, &mut draft, last.args.get(&param.name), value, &avatar.words.locale());
                self.keep(&param.name, draft);
            }
        }
    }

    fn clear(self) {
        self.edit(None);
    }
}

/// Whether `next` is of the same action as the flow on show, and can still be changed.
fn goes_on(avatar: AvatarHandle, next: Option<&ActionFlow>) -> bool {
    let shown = avatar.state.flow.try_with_untracked(|flow| flow.as_ref().map(|flow| flow.action_id.clone()));
    next.is_some_and(|next| next.stage.is_open() && shown.flatten().as_ref() == Some(&next.action_id))
}
