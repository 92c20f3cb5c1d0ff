//! The store in Redis or Valkey. Each call is one script, and so one atomic round trip.

use std::{fmt, sync::OnceLock, time::Duration};

use async_trait::async_trait;
use avatar_actions_core::time::millis;
use redis::{
    Client, ConnectionAddr, FromRedisValue, Script, ScriptInvocation,
    aio::{ConnectionManager, ConnectionManagerConfig},
};

use super::{SeatCount, Store, StoreError, StoreWrite};
use crate::{ConfigError, error::variable};

const PREFIX: &str = "avatar-actions";

/// A [`Store`] in one Redis or Valkey server, of version 6 or later. It needs the feature `redis`.
pub struct RedisStore {
    client: Client,
    /// From the first use, since it needs the async runtime.
    connection: OnceLock<ConnectionManager>,
    script: Script,
}

impl RedisStore {
    /// The store at `redis://[user:password@]host[:port][/database]`, or at `rediss://…` for TLS. It connects on first use.
    ///
    /// For TLS it makes ring the process's rustls provider, unless the app has installed one before.
    pub fn new(url: &str) -> Result<Self, ConfigError> {
        // The crate's own message could quote the password.
        let client = Client::open(url.trim()).map_err(|_| {
            ConfigError::new("it is not a URL like redis://:password@host:6379, or rediss://… for TLS")
        })?;
        if matches!(client.get_connection_info().addr(), ConnectionAddr::TcpTls { .. }) {
            _ = crate::tls::provider().install_default();
        }
        Ok(Self { client, connection: OnceLock::new(), script: Script::new(include_str!("redis.lua")) })
    }

    /// The store at `AVATAR_STORE_URL`, if that is set.
    pub fn from_env() -> Result<Option<Self>, ConfigError> {
        const NAME: &str = "AVATAR_STORE_URL";
        variable(NAME).map(|url| Self::new(&url).map_err(|error| error.at(NAME))).transpose()
    }

    fn call(&self, verb: &str, principal: &str, session: &str) -> ScriptInvocation<'_> {
        let mut call = self.script.prepare_invoke();
        call.key(format!("{PREFIX}:session:{session}:{principal}"))
            .key(format!("{PREFIX}:seats"))
            .key(format!("{PREFIX}:seats:{principal}"))
            .key(format!("{PREFIX}:abandoned:{principal}"))
            .arg((verb, session));
        call
    }

    async fn run<T: FromRedisValue>(&self, call: &ScriptInvocation<'_>) -> Result<T, StoreError> {
        let mut connection = match self.connection.get() {
            Some(connection) => connection.clone(),
            None => {
                let config =
                    ConnectionManagerConfig::new().set_number_of_retries(0).set_response_timeout(None);
                let made = ConnectionManager::new_lazy_with_config(self.client.clone(), config)?;
                self.connection.get_or_init(|| made).clone()
            }
        };
        let answer = match call.invoke_async(&mut connection).await {
            // A connection that broke while idle shows only now. A write that did arrive then fails its comparison.
            Err(error) if error.is_io_error() => call.invoke_async(&mut connection).await,
            answer => answer,
        };
        // What cannot be parsed would be quoted, and may be a snapshot.
        answer.map_err(|error| {
            if error.kind() == redis::ErrorKind::Parse { "an unreadable answer".into() } else { error.into() }
        })
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn load(&self, principal: &str, session: &str) -> Result<Option<(u64, String)>, StoreError> {
        let (version, snapshot): (Option<u64>, Option<String>) =
            self.run(&self.call("load", principal, session)).await?;
        Ok(version.zip(snapshot))
    }

    async fn save(&self, write: StoreWrite<'_>) -> Result<Option<Vec<Duration>>, StoreError> {
        let mut call = self.call("save", write.principal, write.session);
        call.arg((text(write.expected), write.version, write.snapshot.unwrap_or_default()))
            .arg((millis(write.lifetime), write.is_connected));
        for (name, added) in write.meters {
            call.key(format!("{PREFIX}:meter:{name}:{}", write.principal)).arg(millis(*added));
        }
        let levels: Option<Vec<u64>> = self.run(&call).await?;
        Ok(levels.map(|levels| levels.into_iter().map(Duration::from_millis).collect()))
    }

    async fn delete(&self, principal: &str, session: &str, version: Option<u64>) -> Result<bool, StoreError> {
        self.run(self.call("delete", principal, session).arg(text(version))).await
    }

    async fn seats(&self, principal: &str) -> Result<SeatCount, StoreError> {
        let (total, own, abandoned) = self.run(&self.call("seats", principal, "")).await?;
        Ok(SeatCount::new(total, own, abandoned))
    }

    async fn ping(&self) -> Result<(), StoreError> {
        self.run(&self.call("ping", "", "")).await
    }
}

fn text(version: Option<u64>) -> String {
    version.map(|version| version.to_string()).unwrap_or_default()
}

impl fmt::Debug for RedisStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RedisStore").field(&self.client.get_connection_info().addr().to_string()).finish()
    }
}
