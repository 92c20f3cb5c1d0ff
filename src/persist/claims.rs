//! A duplicated tab has a copy of the review that was open. The first tab to run it notes that where all can see.

use leptos_use_storage::StorageType;

const KEY: &str = "avatar-actions:runs";
const REMEMBERED: usize = 64;

/// Whether no tab has run this action id before, or `None` if that cannot be known. A signal would hear of another
/// tab's write only later, so this reads the storage itself.
pub(super) fn claim(action_id: &str) -> Option<bool> {
    let storage = StorageType::Local.into_storage().ok()??;
    let claimed = storage.get_item(KEY).ok()?.unwrap_or_default();
    if claimed.lines().any(|id| id == action_id) {
        return Some(false);
    }
    let ids: Vec<_> = [action_id].into_iter().chain(claimed.lines()).take(REMEMBERED).collect();
    storage.set_item(KEY, &ids.join("\n")).ok().map(|()| true)
}

pub(super) fn are_possible() -> bool {
    const PROBE: &str = "avatar-actions:probe";
    let storage = StorageType::Local.into_storage().ok().flatten();
    storage.is_some_and(|storage| {
        storage.set_item(PROBE, &" ".repeat(1024)).and(storage.remove_item(PROBE)).is_ok()
    })
}
