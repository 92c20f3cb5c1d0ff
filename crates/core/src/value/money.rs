use std::{fmt, str::FromStr};

use iso_currency::Currency;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::InvalidValue;

/// A browser formats this many digits exactly, even one that passes them through a float.
const MOST_DIGITS: u32 = 15;

/// An exact amount in one currency. Its serde form is `{"amount": "1250.50", "currency": "EUR"}`.
///
/// It is never rounded or converted, and always has as many decimals as its currency.
///
/// ```
/// # use avatar_actions_core::Money;
/// let rent: Money = "1250.5 EUR".parse()?;
/// let total = rent.checked_add(Money::from_minor_units(35, "EUR")?);
/// assert_eq!(total.map(|total| total.to_string()).as_deref(), Some("1250.85 EUR"));
/// assert!("0.005 EUR".parse::<Money>().is_err());
/// # Ok::<(), avatar_actions_core::InvalidValue>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Wire", into = "Wire")]
pub struct Money {
    minor_units: i64,
    currency: Currency,
}

impl Money {
    pub(crate) const TOO_FINE: InvalidValue = InvalidValue("no more decimals than the currency has");
    const TOO_LONG: InvalidValue = InvalidValue("an amount of at most 15 digits");

    /// `amount` in the currency with this ISO 4217 code.
    pub fn new(amount: Decimal, currency: &str) -> Result<Self, InvalidValue> {
        let (amount, decimals) = (amount.normalize(), Self::from_minor_units(0, currency)?.decimals());
        let missing_decimals = decimals.checked_sub(amount.scale()).ok_or(Self::TOO_FINE)?;
        let minor_units = amount.mantissa() * 10_i128.pow(missing_decimals);
        Self::from_minor_units(minor_units.try_into().map_err(|_| Self::TOO_LONG)?, currency)
    }

    /// So many of the currency's smallest unit, such as cents.
    pub fn from_minor_units(minor_units: i64, currency: &str) -> Result<Self, InvalidValue> {
        let currency = Currency::from_code(&currency.to_ascii_uppercase())
            .filter(|currency| currency.exponent().is_some())
            .ok_or(InvalidValue("the ISO 4217 code of a currency"))?;
        let fits = minor_units.unsigned_abs() < 10_u64.pow(MOST_DIGITS);
        fits.then_some(Self { minor_units, currency }).ok_or(Self::TOO_LONG)
    }

    /// The amount, such as 1250.50.
    pub fn amount(self) -> Decimal {
        Decimal::new(self.minor_units, self.decimals())
    }

    /// The amount in the currency's smallest unit, such as 125050.
    pub fn minor_units(self) -> i64 {
        self.minor_units
    }

    /// The ISO 4217 code, such as "EUR".
    pub fn currency(self) -> &'static str {
        self.currency.code()
    }

    /// The sum, unless the currencies differ or it is too long.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let sum = Self::from_minor_units(self.minor_units + other.minor_units, self.currency()).ok();
        sum.filter(|_| self.currency == other.currency)
    }

    /// So many times the amount, unless that is too long.
    pub fn checked_mul(self, count: i64) -> Option<Self> {
        Self::from_minor_units(self.minor_units.checked_mul(count)?, self.currency()).ok()
    }

    fn decimals(self) -> u32 {
        self.currency.exponent().unwrap_or_default().into()
    }
}

/// As "1250.50 EUR". For people, use `format` of the context or the avatar.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount(), self.currency())
    }
}

impl FromStr for Money {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let (amount, currency) = text.trim().split_once(' ').unwrap_or_default();
        Wire { amount: amount.to_owned(), currency: currency.to_owned() }.try_into()
    }
}

impl fmt::Debug for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Money(..)")
    }
}

impl From<Money> for Value {
    fn from(money: Money) -> Self {
        json!(money)
    }
}

/// The amount is text, since JSON's numbers are floats to most readers.
#[derive(Serialize, Deserialize)]
struct Wire {
    amount: String,
    currency: String,
}

impl From<Money> for Wire {
    fn from(money: Money) -> Self {
        Self { amount: money.amount().to_string(), currency: money.currency().to_owned() }
    }
}

impl TryFrom<Wire> for Money {
    type Error = InvalidValue;

    fn try_from(Wire { amount, currency }: Wire) -> Result<Self, InvalidValue> {
        let amount =
            Decimal::from_str_exact(&amount).map_err(|_| InvalidValue("an amount as 1250.50 EUR"))?;
        Self::new(amount, &currency)
    }
}
