//! The parts of the panel that an app can replace.

use leptos::prelude::*;

use crate::ui::Caller;

/// What [`Avatar`](crate::Avatar) shows in place of its face, title and status.
#[slot]
pub struct HeaderSlot {
    /// The header.
    children: ChildrenFn,
}

/// What [`Avatar`](crate::Avatar) shows in place of its face. It is hidden from screen readers, and its parent's
/// `data-state` is `idle`, `thinking`, `listening` or `speaking`.
#[slot]
pub struct FaceSlot {
    /// The face.
    children: ChildrenFn,
}

/// What [`Avatar`](crate::Avatar) shows in place of its greeting.
#[slot]
pub struct EmptySlot {
    /// The greeting.
    children: ChildrenFn,
}

#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub header: Slot,
    pub face: Slot,
    pub empty: Slot,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    caller: Caller,
    children: StoredValue<Option<ChildrenFn>>,
}

impl Slots {
    pub fn new(
        caller: Caller,
        header: Option<HeaderSlot>,
        face: Option<FaceSlot>,
        empty: Option<EmptySlot>,
    ) -> Self {
        let slot = |children| Slot { caller, children: StoredValue::new(children) };
        Self {
            header: slot(header.map(|slot| slot.children)),
            face: slot(face.map(|slot| slot.children)),
            empty: slot(empty.map(|slot| slot.children)),
        }
    }
}

impl Slot {
    /// The app's view, if it has given one.
    pub fn render(self) -> Option<AnyView> {
        let children = self.children.get_value()?;
        self.caller.render(|| children())
    }
}
