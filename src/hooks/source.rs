//! Where a card or a hook gets its flow, and where its presses go.

use avatar_actions_core::client::Input;
use leptos::prelude::*;

use super::AvatarHandle;
use crate::{ActionFlow, Args, Param, ParamType, Stage, Value};

#[derive(Clone, Copy)]
pub(crate) struct FlowSource {
    pub avatar: AvatarHandle,
    /// The action to follow, or `None` for any.
    name: MaybeProp<String>,
    /// A flow to show in place of the live one.
    preview: Option<Signal<ActionFlow>>,
}

/// The context inside a slot. Cards and hooks there follow the flow that the slot is shown for.
#[derive(Clone, Copy)]
pub(crate) struct SlotSource(pub FlowSource);

pub(crate) enum Request {
    Input(Args),
    Confirm,
    Cancel,
    Extend,
}

impl FlowSource {
    pub fn live(avatar: AvatarHandle, name: MaybeProp<String>) -> Self {
        Self { avatar, name, preview: None }
    }

    /// Shows `flow`, and sends nothing.
    pub fn preview(avatar: AvatarHandle, flow: Signal<ActionFlow>) -> Self {
        Self { avatar, name: MaybeProp::default(), preview: Some(flow) }
    }

    pub fn is_preview(self) -> bool {
        self.preview.is_some()
    }

    pub fn flow(self) -> Option<ActionFlow> {
        if let Some(preview) = self.preview {
            return preview.try_get();
        }
        let (flow, name) = (self.avatar.state.flow.try_read()?, self.name.try_get()?);
        flow.as_ref().filter(|flow| name.is_none_or(|name| name == flow.name)).cloned()
    }

    pub fn is_in_review(self) -> bool {
        self.flow().is_some_and(|flow| flow.stage == Stage::Review)
    }

    pub fn can_confirm(self) -> bool {
        (self.is_preview() || self.avatar.state.can_confirm.try_get() == Some(true)) && self.is_in_review()
    }

    /// The name of the action that it follows, or else of the one in progress.
    pub fn action_name(self) -> Option<String> {
        self.name.try_get()?.or_else(|| Some(self.flow()?.name))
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

/// The user agrees to all of the args, so one that no param describes is listed too.
pub(crate) fn listed_params(flow: &ActionFlow) -> Vec<Param> {
    let undescribed = flow.args.iter().map(|(name, _)| Param::new(name, ParamType::Json));
    let mut params: Vec<Param> = Vec::new();
    for param in flow.params.iter().cloned().chain(undescribed) {
        if !params.iter().any(|listed| listed.name == param.name) {
            params.push(param);
        }
    }
    params
}

/// The value of `param`, unless it may be the id of a record whose label has not come yet. A review hides nothing.
pub(crate) fn showable<'a>(flow: &'a ActionFlow, param: &Param) -> Option<&'a Value> {
    let is_unlabelled = param.search && flow.shown.get(&param.name).is_none();
    flow.args.get(&param.name).filter(|_| !is_unlabelled || flow.stage == Stage::Review)
}
