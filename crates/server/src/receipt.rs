//! Receipts say that a user has agreed to a run. Like tokens they are JWTs signed with HS256, under another secret.

use std::{fmt, time::SystemTime};

use avatar_actions_core::{Args, Row, audit::Agreement, wire::Run};
use jwt_compact::{AlgorithmExt, Claims, Header, UntrustedToken, alg::Hs256};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    ConfigError, TokenKey,
    clock::Clock,
    error::variable,
    token::{LEEWAY_SECONDS, RECEIPT_TYPE},
};

const LIFE_SECONDS: u64 = 300;
/// The most that details and rows of 16 KB each come to.
const RECEIPT_BYTES: usize = 64 * 1024;

/// The secret that signs and verifies receipts. The server and your API share it.
#[derive(Clone)]
pub struct ReceiptKey(pub(crate) TokenKey);

/// What a user has agreed to. It does not show that their browser is honest.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Receipt {
    /// The `sub` of the session's token. Compare it with the user who makes the request.
    #[serde(rename = "sub")]
    pub principal: String,
    /// The avatar's id.
    pub avatar: String,
    /// The action's name.
    pub action: String,
    /// The details that were read back.
    pub args: Args,
    /// What the page's `prepare` added to them.
    pub rows: Vec<Row>,
    /// How the user said yes.
    pub consent: Agreement,
    /// The IANA name of the time zone that the dates and times in `args` are in.
    pub zone: String,
    /// The run's id. A receipt verifies any number of times, so act on each id only once.
    #[serde(rename = "jti")]
    pub call_id: String,
}

/// Why a receipt is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReceiptError {
    /// It is no receipt that this key has signed.
    Invalid,
    /// It is over five minutes old.
    Expired,
    /// It is for another action.
    OtherAction,
    /// It is for other details.
    OtherArgs,
}

/// Whose run a receipt is for.
pub(crate) struct Holder<'a> {
    pub principal: &'a str,
    pub avatar: &'a str,
    pub zone: &'a str,
}

impl ReceiptKey {
    /// A key from a secret of at least 32 bytes, which must not be that of the tokens.
    pub fn new(secret: impl AsRef<[u8]>) -> Result<Self, ConfigError> {
        TokenKey::for_purpose(secret.as_ref(), "receipt").map(Self)
    }

    /// The key in `AVATAR_RECEIPT_SECRET`, if that is set.
    pub fn from_env() -> Result<Option<Self>, ConfigError> {
        const NAME: &str = "AVATAR_RECEIPT_SECRET";
        variable(NAME).map(|secret| Self::new(secret).map_err(|error| error.at(NAME))).transpose()
    }

    /// A new secret, for one process that both runs the sessions and serves the API.
    pub fn random() -> Result<Self, ConfigError> {
        TokenKey::random().map(Self)
    }

    /// The receipt, if it is this key's, is fresh, and is for this action with exactly these details.
    ///
    /// `args` is anything that serializes as the handler's args do. A field that is `null` counts as absent.
    ///
    /// ```
    /// # use avatar_actions_server::{ReceiptError, ReceiptKey};
    /// # let key = ReceiptKey::random()?;
    /// let payment = serde_json::json!({ "payee": "p-17", "amount": { "amount": "40.00", "currency": "EUR" } });
    /// assert_eq!(key.verify("made up", "pay", &payment).err(), Some(ReceiptError::Invalid));
    /// # Ok::<(), avatar_actions_server::ConfigError>(())
    /// ```
    pub fn verify(
        &self,
        receipt: &str,
        action: &str,
        args: &impl Serialize,
    ) -> Result<Receipt, ReceiptError> {
        self.verify_at(receipt, action, args, SystemTime::now())
    }

    /// For this project's own tests.
    #[doc(hidden)]
    pub fn verify_at(
        &self,
        receipt: &str,
        action: &str,
        args: &impl Serialize,
        now: SystemTime,
    ) -> Result<Receipt, ReceiptError> {
        let token =
            (receipt.len() <= RECEIPT_BYTES).then(|| UntrustedToken::new(receipt.trim()).ok()).flatten();
        let token = token.and_then(|token| Hs256.validator::<Receipt>(&self.0.0).validate(&token).ok());
        let Claims { expiration, custom: receipt, .. } = token.ok_or(ReceiptError::Invalid)?.into_parts().1;
        let now = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        let expiry = expiration.ok_or(ReceiptError::Invalid)?.timestamp().saturating_add(LEEWAY_SECONDS);
        if u64::try_from(expiry).unwrap_or_default() < now {
            Err(ReceiptError::Expired)
        } else if receipt.action != action {
            Err(ReceiptError::OtherAction)
        } else if !serde_json::to_value(args).is_ok_and(|args| is_same(&args, &receipt.args.clone().into())) {
            Err(ReceiptError::OtherArgs)
        } else {
            Ok(receipt)
        }
    }

    /// There is none for a run that needed no yes.
    pub(crate) fn sign(&self, run: &Run, holder: Holder, clock: &Clock) -> Option<String> {
        let ((consent, rows, args), now) = (run.agreed.as_ref()?, clock.since_1970().as_secs());
        let claims = json!({
            "sub": holder.principal, "avatar": holder.avatar, "zone": holder.zone,
            "action": run.name, "args": args, "rows": rows, "consent": consent,
            "jti": run.call_id, "iat": now, "exp": now + LIFE_SECONDS,
        });
        Hs256.token(&Header::empty().with_token_type(RECEIPT_TYPE), &Claims::new(claims), &self.0.0).ok()
    }
}

/// Equal, but for the ways in which a struct writes the same details: `null` for none, `2.0` for 2, `null` for `()`.
fn is_same(given: &Value, agreed: &Value) -> bool {
    match (given, agreed) {
        (Value::Object(fields), Value::Object(others)) => {
            fields.keys().chain(others.keys()).all(|key| match (&given[key], &agreed[key]) {
                (Value::Null, other) => other.is_null(),
                (field, other) => is_same(field, other),
            })
        }
        (Value::Null, Value::Object(others)) => others.is_empty(),
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(item, other)| is_same(item, other))
        }
        (Value::Number(number), Value::Number(other)) if number.is_f64() => number.as_f64() == other.as_f64(),
        _ => given == agreed,
    }
}

impl fmt::Debug for ReceiptKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReceiptKey").finish_non_exhaustive()
    }
}

impl fmt::Display for ReceiptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "the receipt is missing, or not signed with this secret",
            Self::Expired => "the receipt has expired",
            Self::OtherAction => "the receipt is for another action",
            Self::OtherArgs => "the receipt is for other details",
        })
    }
}

impl std::error::Error for ReceiptError {}
