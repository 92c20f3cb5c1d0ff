//! The transcript, what the client needs to resume, and the snapshot of a session that runs in the page.

use avatar_actions_core::client::SavedClient;
use serde::{Deserialize, Serialize};

use super::{User, claims, slot};
use crate::{AvatarError, AvatarHandle, ErrorCode, runtime::SavedUtterance};

#[derive(Serialize, Deserialize)]
struct Conversation {
    transcript: Vec<SavedUtterance>,
    client: SavedClient,
    snapshot: Option<String>,
}

pub(super) fn keep(avatar: AvatarHandle, name: &str, user: User) {
    let Some(runtime) = avatar.runtime() else { return };
    // Where no claim can be made, no tab restores a review, so there is no copy to fear.
    runtime.client.borrow_mut().claim_runs(|action_id| claims::claim(action_id).unwrap_or(true));
    let restore = move |Conversation { transcript, client, snapshot }| {
        let Some(runtime) = avatar.runtime() else { return };
        avatar.state.restore_transcript(transcript);
        if claims::are_possible() {
            runtime.restore(client, snapshot);
        } else {
            let message = "local storage is full or blocked, so only the transcript outlasts a reload";
            runtime.report(AvatarError::new(ErrorCode::StorageFailed, message));
        }
    };
    let save = move || {
        let (runtime, transcript) = (avatar.runtime()?, avatar.state.save_transcript());
        let client = runtime.client.borrow().save();
        (!transcript.is_empty() || client.has_flow()).then(|| Conversation {
            transcript,
            client,
            snapshot: runtime.snapshot(),
        })
    };
    slot::keep(avatar, format!("avatar-actions:conversation:{name}"), user, restore, save);
}
