//! One entry of the tab's storage, which belongs to one user.

use std::time::Duration;

use avatar_actions_core::{client::Effect as ClientEffect, wire::json_text};
use codee::string::FromToStringCodec;
use leptos::prelude::*;
use leptos_use_storage::{UseStorageError, UseStorageOptions, use_session_storage_with_options};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::User;
use crate::{AvatarError, AvatarHandle, ErrorCode};

/// What is stored must open in every later release.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    format: u32,
    user: String,
    value: T,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Problem {
    Full,
    Blocked,
    Damaged,
}

/// Gives `restore` what was stored for the user, once they are known and the page has been rendered. From then on it
/// stores what `save` gives, whenever the conversation has changed.
pub(super) fn keep<T: Serialize + DeserializeOwned + 'static>(
    avatar: AvatarHandle,
    key: String,
    user: User,
    restore: impl Fn(T) + 'static,
    save: impl Fn() -> Option<T> + 'static,
) {
    let (problem, changed) = (RwSignal::new(None), Trigger::new());
    let options = UseStorageOptions::default().listen_to_storage_changes(false).on_error(move |error| {
        let is_full = matches!(error, UseStorageError::SetItemFailed(_));
        problem.try_set(Some(if is_full { Problem::Full } else { Problem::Blocked }));
    });
    let (stored, store, erase) =
        use_session_storage_with_options::<String, FromToStringCodec>(outlasting(&key), options);
    avatar.observe(move |effect| {
        if !matches!(effect, ClientEffect::Writing(_) | ClientEffect::Trace(_)) {
            changed.notify();
        }
    });
    Effect::new(move |last_user: Option<Option<String>>| {
        changed.track();
        let (user, last_user) = (user.get(), last_user.flatten());
        untrack(|| {
            if last_user.is_some() && last_user != user {
                avatar.reset();
            }
            let user = user?;
            if last_user.as_ref() != Some(&user) {
                match read(&stored.get(), &user) {
                    Ok(value) => value.into_iter().for_each(&restore),
                    Err(found) => problem.set(Some(found)),
                }
            }
            let entry = save().map(|value| json_text(&Entry { format: FORMAT, user: user.clone(), value }));
            let entry = entry.unwrap_or_default();
            if *stored.read() != entry {
                store.set(entry);
            }
            Some(user)
        })
    });
    let erase_stale = erase.clone();
    Effect::new(move |told: Option<Option<Problem>>| {
        // Blocked storage is no loss until there is something to keep.
        let problem = problem.get().filter(|it| *it != Problem::Blocked || !stored.read().is_empty())?;
        if problem == Problem::Full {
            // An entry that has fallen behind would bring back a review that has since ended.
            erase_stale();
        }
        if told.flatten() != Some(problem) {
            avatar.runtime().inspect(|runtime| runtime.report(problem.error(&key)));
        }
        Some(problem)
    });
    avatar.on_reset(erase);
}

/// leptos-use reads the key in a microtask after each write, and would panic if its owner had just been unmounted.
fn outlasting(key: &str) -> Signal<String> {
    let owner = Owner::default();
    let key = owner.with(|| Signal::stored(key.to_owned()));
    on_cleanup(move || set_timeout(move || drop(owner), Duration::ZERO));
    key
}

fn read<T: DeserializeOwned>(json: &str, user: &str) -> Result<Option<T>, Problem> {
    match serde_json::from_str::<Entry<T>>(json) {
        Ok(entry) if entry.format == FORMAT => Ok((entry.user == user).then_some(entry.value)),
        _ if json.is_empty() => Ok(None),
        _ => Err(Problem::Damaged),
    }
}

impl Problem {
    fn error(self, key: &str) -> AvatarError {
        let message = match self {
            Self::Full => format!("the tab's storage is full, so `{key}` will not outlast a reload"),
            Self::Blocked => format!("the tab's storage is blocked, so `{key}` will not outlast a reload"),
            Self::Damaged => {
                format!("`{key}` in the tab's storage is damaged or from a later release, and is dropped")
            }
        };
        AvatarError::new(ErrorCode::StorageFailed, message)
    }
}
