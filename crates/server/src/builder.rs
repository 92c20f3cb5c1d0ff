use std::{collections::BTreeMap, sync::Arc, time::SystemTime};

use crate::{
    ActionEvent, Avatar, AvatarServer, ConfigError, Limits, ReceiptKey, Store, TokenKey, Usage,
    clock::Clock,
    error::require,
    event::OnEvent,
    origin::{self, Origins},
    rates::Rates,
    seats::Seats,
    shared::Shared,
    usage::OnUsage,
};

/// Sets up an [`AvatarServer`]. It needs an avatar and an origin at least.
#[must_use]
pub struct AvatarServerBuilder {
    keys: Vec<TokenKey>,
    avatars: Vec<Avatar>,
    origins: Vec<String>,
    same_origin: bool,
    limits: Limits,
    on_usage: OnUsage,
    on_event: OnEvent,
    has_event_values: bool,
    store: Option<Arc<dyn Store>>,
    receipt_key: Option<ReceiptKey>,
    clock: Clock,
}

impl AvatarServer {
    /// Starts the set-up of a server that admits the tokens of this key.
    pub fn builder(key: TokenKey) -> AvatarServerBuilder {
        AvatarServerBuilder::new(key)
    }
}

impl AvatarServerBuilder {
    pub(crate) fn new(key: TokenKey) -> Self {
        Self {
            keys: vec![key],
            avatars: Vec::new(),
            origins: Vec::new(),
            same_origin: false,
            limits: Limits::default(),
            on_usage: Arc::new(|_| {}),
            on_event: Arc::new(|_| {}),
            has_event_values: false,
            store: None,
            receipt_key: None,
            clock: Clock::system(),
        }
    }

    /// Adds an avatar.
    pub fn avatar(mut self, avatar: Avatar) -> Self {
        self.avatars.push(avatar);
        self
    }

    /// Lets pages from this origin connect, such as `https://app.example.com`. There are no wildcards.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.origins.push(origin.into());
        self
    }

    /// Lets a page connect whose host and port are those in the request's `Host` header.
    pub fn allow_same_origin(self) -> Self {
        Self { same_origin: true, ..self }
    }

    /// Also accepts tokens signed with this key, while a secret is being replaced.
    pub fn accept_key(mut self, key: TokenKey) -> Self {
        self.keys.push(key);
        self
    }

    /// Replaces the default limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Is called after each model call. It runs on the async runtime, so it must not block.
    pub fn on_usage(self, on_usage: impl Fn(Usage) + Send + Sync + 'static) -> Self {
        Self { on_usage: Arc::new(on_usage), ..self }
    }

    /// Is called for each review, yes, run, outcome, cancel and expiry, before the page hears of it. It must not block.
    pub fn on_event(self, on_event: impl Fn(ActionEvent) + Send + Sync + 'static) -> Self {
        Self { on_event: Arc::new(on_event), ..self }
    }

    /// Whether events carry the details and rows of their action, which are personal data. Default: `false`.
    pub fn event_values(self, has_event_values: bool) -> Self {
        Self { has_event_values, ..self }
    }

    /// Shares sessions, rates and seats with every instance that has this store. By default they are in memory.
    pub fn store(self, store: impl Store) -> Self {
        Self { store: Some(Arc::new(store)), ..self }
    }

    /// Signs a receipt for each run that the user has agreed to. Default: `None`.
    pub fn receipt_key(self, key: impl Into<Option<ReceiptKey>>) -> Self {
        Self { receipt_key: key.into(), ..self }
    }

    /// For this project's own tests.
    #[doc(hidden)]
    pub fn clock(self, now: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        Self { clock: Clock(Arc::new(now)), ..self }
    }

    /// The server, or the first mistake in its set-up.
    pub fn build(self) -> Result<AvatarServer, ConfigError> {
        let Self { keys, avatars: listed_avatars, origins, same_origin, limits, receipt_key, .. } = self;
        limits.validate()?;
        let is_token_key =
            |receipts: &ReceiptKey| keys.iter().any(|key| key.0.as_ref() == receipts.0.0.as_ref());
        require(
            !receipt_key.as_ref().is_some_and(is_token_key),
            "receipts need a secret other than that of the tokens",
        )?;
        let listed = origins.iter().map(|text| origin::normal(text)).collect::<Result<Vec<_>, _>>()?;
        require(
            same_origin || !listed.is_empty(),
            "no page could connect: list the app's origin, or allow the same origin",
        )?;
        require(!listed_avatars.is_empty(), "there is no avatar: add one")?;
        let mut avatars = BTreeMap::new();
        for avatar in listed_avatars {
            let place = format!("avatar {:?}", avatar.id);
            avatar.validate().map_err(|error| error.at(&place))?;
            let is_new = avatars.insert(avatar.id.clone(), Arc::new(avatar)).is_none();
            require(is_new, format!("{place}: another has the same id"))?;
        }
        Ok(AvatarServer(Arc::new(Shared {
            keys,
            avatars,
            origins: Origins { listed, same_origin },
            rates: Rates::new(&limits),
            seats: Seats::new(&limits),
            limits,
            receipt_key,
            store: self.store,
            on_usage: self.on_usage,
            on_event: self.on_event,
            has_event_values: self.has_event_values,
            clock: self.clock,
        })))
    }
}
