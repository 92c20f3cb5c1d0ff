//! A card's own use of the app's search.

use std::{cell::Cell, rc::Rc};

use avatar_actions_core::client::{Effect, Input};
use futures_channel::oneshot;
use leptos::prelude::*;

use super::{AvatarHandle, FlowSource};
use crate::{Record, runtime::Contribution};

/// Ends the app's search when nobody waits for it any more.
struct Waiting {
    avatar: AvatarHandle,
    request: u64,
    observer: u64,
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.avatar.runtime().inspect(|runtime| runtime.remove(self.observer));
        self.avatar.dispatch(Input::DropSearch(self.request));
    }
}

impl FlowSource {
    /// `None` if the search fails. A preview finds nothing.
    pub async fn search(self, param: String, words: String) -> Option<Vec<Record>> {
        if self.is_preview() {
            return Some(Vec::new());
        }
        let (avatar, name) = (self.avatar, untrack(|| self.action_name())?);
        let request = avatar.state.next_id();
        let (answer, answered) = oneshot::channel();
        let answer = Cell::new(Some(answer));
        let observer = avatar.runtime()?.add(Contribution::Observer(Rc::new(move |effect| {
            if let Effect::Found(its_request, records) = effect
                && *its_request == request
            {
                answer.take().map(|answer| answer.send(records.clone()));
            }
        })));
        let _waiting = Waiting { avatar, request, observer };
        avatar.dispatch(Input::Search { request, name, param, words }).then_some(())?;
        answered.await.ok()?
    }
}
