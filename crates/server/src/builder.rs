use std::{collections::BTreeMap, sync::Arc, time::SystemTime};

use crate::{
    Avatar, AvatarServer, ConfigError, Limits, TokenKey, Usage,
    clock::Clock,
    error::require,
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

    /// For this project's own tests.
    #[doc(hidden)]
    pub fn clock(self, now: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        Self { clock: Clock(Arc::new(now)), ..self }
    }

    /// The server, or the first mistake in its set-up.
    pub fn build(self) -> Result<AvatarServer, ConfigError> {
        let Self { keys, avatars: listed_avatars, origins, same_origin, limits, on_usage, clock } = self;
        limits.validate()?;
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
            on_usage,
            clock,
        })))
    }
}
