//! Tokens say who may talk to which avatar. They are JWTs signed with HS256, so any back end can mint one.

use std::fmt;

use jwt_compact::{
    AlgorithmExt, Claims, Header, UntrustedToken, ValidationError,
    alg::{Hs256, Hs256Key},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    ConfigError,
    clock::Clock,
    error::{require, variable},
};

const SECRET_BYTES: usize = 32;
const PRINCIPAL_BYTES: usize = 256;
const TOKEN_BYTES: usize = 4096;
const MINTED_SECONDS: u64 = 60;
const LONGEST_SECONDS: i64 = 3600;
/// How far the minting machine's clock may be from ours.
pub(crate) const LEEWAY_SECONDS: i64 = 30;
/// The `typ` in a receipt's header.
pub(crate) const RECEIPT_TYPE: &str = "receipt+jwt";

/// The secret that signs and verifies tokens. Every instance and the minting back end share it.
#[derive(Clone)]
pub struct TokenKey(pub(crate) Hs256Key);

/// Whom a token admits, and to what.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pass {
    #[serde(rename = "sub")]
    pub principal: String,
    pub avatar: String,
}

impl TokenKey {
    /// A key from a secret of at least 32 bytes, such as the output of `openssl rand -hex 32`.
    pub fn new(secret: impl AsRef<[u8]>) -> Result<Self, ConfigError> {
        Self::for_purpose(secret.as_ref(), "token")
    }

    pub(crate) fn for_purpose(secret: &[u8], purpose: &str) -> Result<Self, ConfigError> {
        require(
            secret.len() >= SECRET_BYTES,
            format!("the {purpose} secret is under 32 bytes: make one with `openssl rand -hex 32`"),
        )?;
        Ok(Self(Hs256Key::new(secret)))
    }

    /// The key in the environment variable `AVATAR_TOKEN_SECRET`.
    pub fn from_env() -> Result<Self, ConfigError> {
        const NAME: &str = "AVATAR_TOKEN_SECRET";
        let missing = || ConfigError::new("it is not set: make a secret with `openssl rand -hex 32`");
        variable(NAME).ok_or_else(missing).and_then(Self::new).map_err(|error| error.at(NAME))
    }

    /// A new secret, for one process that both mints tokens and runs the sessions.
    pub fn random() -> Result<Self, ConfigError> {
        let mut secret = [0; SECRET_BYTES];
        getrandom::fill(&mut secret).map_err(|error| ConfigError::new(format!("no randomness: {error}")))?;
        Self::new(secret)
    }

    /// A token that lets `principal` connect to the avatar with this id within the next minute.
    ///
    /// The principal is the app's id for a user or a visitor, of 1 to 256 bytes. Limits are counted for each.
    pub fn mint(&self, principal: &str, avatar: &str) -> String {
        let expiry = Clock::system().since_1970().as_secs() + MINTED_SECONDS;
        let claims = Claims::new(json!({ "sub": principal, "avatar": avatar, "exp": expiry }));
        // Only serializing can fail, which a JSON object never does.
        Hs256.token(&Header::empty().with_token_type("JWT"), &claims, &self.0).unwrap_or_default()
    }
}

impl fmt::Debug for TokenKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TokenKey").finish_non_exhaustive()
    }
}

/// The pass in a token that one of `keys` has signed, or why it is refused.
pub(crate) fn verify(token: &str, keys: &[TokenKey], clock: &Clock) -> Result<Pass, &'static str> {
    if token.len() > TOKEN_BYTES {
        return Err("the token is over 4,096 bytes");
    }
    let token = UntrustedToken::new(token).map_err(|_| "the token is not a JWT")?;
    if token.header().token_type.as_deref() == Some(RECEIPT_TYPE) {
        return Err("the token is a receipt");
    }
    for key in keys {
        match Hs256.validator::<Pass>(&key.0).validate(&token) {
            Ok(token) => return while_valid(token.into_parts().1, clock),
            Err(ValidationError::AlgorithmMismatch { .. }) => {
                return Err("the token is not signed with HS256");
            }
            Err(ValidationError::MalformedClaims(_)) => {
                return Err("the token needs `sub` and `avatar` as strings, and `exp` in seconds");
            }
            Err(_) => {}
        }
    }
    Err("the token is not signed with this server's secret")
}

fn while_valid(claims: Claims<Pass>, clock: &Clock) -> Result<Pass, &'static str> {
    let now = i64::try_from(clock.since_1970().as_secs()).unwrap_or_default();
    let seconds_left = claims.expiration.ok_or("the token has no `exp`")?.timestamp() - now;
    if seconds_left < -LEEWAY_SECONDS {
        Err("the token has expired")
    } else if seconds_left > LONGEST_SECONDS + LEEWAY_SECONDS {
        Err("the token's `exp` is over an hour away: give it in seconds since 1970")
    } else if claims.not_before.is_some_and(|start| start.timestamp() - now > LEEWAY_SECONDS) {
        Err("the token is not valid yet")
    } else if !(1..=PRINCIPAL_BYTES).contains(&claims.custom.principal.len()) {
        Err("the token's `sub` must have 1 to 256 bytes")
    } else {
        Ok(claims.custom)
    }
}
