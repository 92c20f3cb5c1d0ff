//! What a panel offers beside its text box: stopping, retrying, starting afresh, suggestions and the requests that wait.

use avatar_actions_core::client::Input;
use leptos::prelude::*;

use super::AvatarHandle;
use crate::{Running, WaitingRequest};

impl AvatarHandle {
    /// Ends the reply that a model is writing. Its words so far stay, and none of its calls is made.
    pub fn stop(self) -> bool {
        self.dispatch(Input::Stop)
    }

    /// Whether [`stop`](Self::stop) would be taken.
    pub fn can_stop(self) -> Signal<bool> {
        let is_able = move || self.runtime().is_some_and(|runtime| runtime.client.borrow().can_stop());
        Signal::derive(move || self.state.is_thinking.get() && is_able())
    }

    /// Sends the last turn again, after a model has failed on it. A yes in it does not count.
    pub fn retry(self) -> bool {
        self.dispatch(Input::Retry)
    }

    /// Whether [`retry`](Self::retry) would be taken.
    pub fn can_retry(self) -> Signal<bool> {
        self.state.can_retry.into()
    }

    /// Empties the transcript, and drops what has not run. Unlike [`reset`](Self::reset), it is for the same user, who
    /// still hears how a run ends and is warned of one that may have gone through.
    pub fn new_conversation(self) {
        self.state.clear_transcript();
        self.dispatch(Input::Restart);
    }

    /// Offers messages as buttons after each turn, for as long as the component lives. `messages` may read signals.
    pub fn add_suggestions<S: Into<String>, I: IntoIterator<Item = S>>(
        self,
        messages: impl Fn() -> I + Send + Sync + 'static,
    ) {
        let (id, all) = (self.state.next_id(), self.state.suggestions);
        let own = Signal::derive(move || messages().into_iter().map(Into::into).collect());
        all.update(|all| all.push((id, own)));
        on_cleanup(move || all.update(|all| all.retain(|(other, _)| *other != id)));
    }

    /// All that [`add_suggestions`](Self::add_suggestions) offers now, each once.
    pub fn suggestions(self) -> Signal<Vec<String>> {
        Signal::derive(move || {
            let mut messages = Vec::new();
            for message in
                self.state.suggestions.get().into_iter().filter_map(|(_, own)| own.try_get()).flatten()
            {
                messages.extend((!messages.contains(&message)).then_some(message));
            }
            messages
        })
    }

    /// The handlers that are at work, with their progress.
    pub fn running(self) -> Signal<Vec<Running>> {
        self.state.running.into()
    }

    /// The requests that wait for the action in progress, first in line first.
    pub fn waiting(self) -> Signal<Vec<WaitingRequest>> {
        self.state.waiting.into()
    }

    /// Whether they wait for the user's word, since the action before them did not go through.
    pub fn is_paused(self) -> Signal<bool> {
        self.state.is_paused.into()
    }

    /// Starts the first of the requests that are paused. It still needs its own yes.
    pub fn go_on(self) -> bool {
        self.dispatch(Input::GoOn)
    }

    /// Drops a request that is waiting.
    pub fn drop_request(self, id: u64) -> bool {
        self.dispatch(Input::DropRequest(id))
    }
}
