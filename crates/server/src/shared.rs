//! What all the sessions of one server have in common.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Avatar, Limits, ReceiptKey, Store, TokenKey, clock::Clock, event::OnEvent, origin::Origins, rates::Rates,
    seats::Seats, usage::OnUsage,
};

pub(crate) struct Shared {
    pub keys: Vec<TokenKey>,
    pub avatars: BTreeMap<String, Arc<Avatar>>,
    pub origins: Origins,
    pub limits: Limits,
    pub rates: Rates,
    pub seats: Seats,
    pub on_usage: OnUsage,
    pub on_event: OnEvent,
    pub has_event_values: bool,
    pub store: Option<Arc<dyn Store>>,
    pub receipt_key: Option<ReceiptKey>,
    pub clock: Clock,
}
