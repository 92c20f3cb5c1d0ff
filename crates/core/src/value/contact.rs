//! Email addresses and phone numbers.

use std::{fmt, str::FromStr};

use email_address::{EmailAddress, Options};

use super::{InvalidValue, visible};
use crate::case;

/// An email address with a lower-case domain.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Email(String);

/// A phone number: 5 to 15 digits, after a `+` if one was given.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Phone(String);

impl Email {
    /// The address.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Phone {
    /// The digits, and any leading `+`.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Email {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let text = &visible(text);
        // The RFC also allows `Ada <a@b>`, `"a b"@c`, `a@[10.0.0.1]` and `a@localhost`. In a form they are typos.
        let options = Options::default().with_required_tld().without_display_text().without_domain_literal();
        let is_plain =
            !text.contains(|c: char| matches!(c, '"' | '\u{200c}' | '\u{200d}') || c.is_whitespace());
        text.split_once('@')
            .filter(|_| is_plain && EmailAddress::parse_with_options(text, options).is_ok())
            .map(|(local, domain)| Self(format!("{local}@{}", case::lower(domain))))
            .ok_or(InvalidValue("an email address"))
    }
}

impl FromStr for Phone {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        // Contact apps use typographic hyphens.
        let is_layout = |c: char| {
            c.is_whitespace()
                || matches!(c, '-' | '.' | '/' | '(' | ')' | '\u{2010}'..='\u{2015}' | '\u{2212}')
        };
        let compact: String = visible(text).replace(is_layout, "");
        let digits = compact.strip_prefix('+').unwrap_or(&compact);
        if (5..=15).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit()) {
            Ok(Self(compact))
        } else {
            Err(InvalidValue("a phone number of 5 to 15 digits"))
        }
    }
}

impl fmt::Display for Email {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Phone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
