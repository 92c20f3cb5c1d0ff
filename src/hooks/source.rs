//! Where a card or a hook gets its flow, and where its presses go.

use avatar_actions_core::client::Input;
use leptos::prelude::*;

use crate::{ActionFlow, Args, AvatarHandle, Stage};

#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub avatar: AvatarHandle,
    /// The action to follow, or `None` for any.
    name: MaybeProp<String>,
    /// A flow to show in place of the live one.
    preview: Option<Callback<(), Option<ActionFlow>>>,
}

pub(crate) enum Request {
    Input(Args),
    Confirm,
    Cancel,
    Extend,
}

impl Source {
    pub fn live(avatar: AvatarHandle, name: MaybeProp<String>) -> Self {
        Self { avatar, name, preview: None }
    }

    /// Shows `flow`, and sends nothing.
    pub fn preview(avatar: AvatarHandle, flow: Signal<ActionFlow>) -> Self {
        Self { avatar, name: MaybeProp::default(), preview: Some(Callback::new(move |()| flow.try_get())) }
    }

    pub fn is_preview(self) -> bool {
        self.preview.is_some()
    }

    pub fn flow(self) -> Option<ActionFlow> {
        if let Some(preview) = self.preview {
            return preview.try_run(())?;
        }
        let (report, name) = (self.avatar.state.report.try_read()?, self.name.try_get()?);
        report.flow.as_ref().filter(|flow| name.is_none_or(|name| name == flow.name)).cloned()
    }

    pub fn is_in_review(self) -> bool {
        self.flow().is_some_and(|flow| flow.stage == Stage::Review)
    }

    pub fn can_confirm(self) -> bool {
        (self.is_preview() || self.avatar.state.can_confirm.get()) && self.is_in_review()
    }

    /// Returns whether it was sent.
    pub fn send(self, request: Request) -> bool {
        let Some(name) = untrack(|| self.name.try_get()).filter(|_| !self.is_preview()) else { return false };
        self.avatar.dispatch(match request {
            Request::Input(args) => Input::Details { name, args, request: None },
            Request::Confirm => Input::Confirm(name),
            Request::Cancel => Input::Cancel(name),
            Request::Extend => Input::Extend(name),
        })
    }
}
