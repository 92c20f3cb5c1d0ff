//! Email addresses and phone numbers.

use std::{fmt, str::FromStr};

use super::{InvalidValue, visible};
use crate::case::{self, is_letter};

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
        // Phones curl the apostrophe of "o'neil".
        let text: String = visible(text).chars().map(|c| if c == '’' { '\'' } else { c }).collect();
        text.split_once('@')
            .filter(|(local, domain)| is_mailbox(local) && is_domain(domain))
            .map(|(local, domain)| Self(format!("{local}@{}", case::lower(domain))))
            .ok_or(InvalidValue("an email address"))
    }
}

// The RFC also allows `Ada <a@b>`, `"a b"@c`, `a@[10.0.0.1]` and `a@localhost`. In a form they are typos.
fn is_mailbox(local: &str) -> bool {
    let fits = |c: char| is_alphanumeric(c) || "!#$%&'*+-/=?^_`{|}~".contains([c]);
    local.len() <= 64 && local.split('.').all(|atom| !atom.is_empty() && atom.chars().all(fits))
}

fn is_domain(domain: &str) -> bool {
    let is_label = |label: &str| {
        label.len() <= 63
            && label.starts_with(is_alphanumeric)
            && label.ends_with(is_alphanumeric)
            && label.chars().all(|c| c == '-' || is_alphanumeric(c))
    };
    domain.len() <= 254 && domain.contains(['.']) && domain.split('.').all(is_label)
}

/// In any script. A joiner is left out, since it may not show.
fn is_alphanumeric(c: char) -> bool {
    c.is_ascii_digit() || is_letter(c) && !matches!(c, '\u{200c}' | '\u{200d}')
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

#[cfg(test)]
mod tests {
    use email_address::{EmailAddress, Options};
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    #[test]
    fn an_address_may_be_in_any_script_but_holds_no_stray_symbol() {
        for address in ["jörg@müller.de", "用户@例子.中国", "संपर्क@डाटामेल.भारत", "o'neil+tag@x-1.example"]
        {
            assert_eq!(address.parse::<Email>().as_ref().map(Email::as_str), Ok(address));
        }
        assert_eq!("o’neil@example.com".parse::<Email>(), "o'neil@example.com".parse());
        for address in [
            "ada@example.com。",
            "«ada@example.com»",
            "ada@example.com🙂",
            "“ada@example.com",
            "「ada@example.com」",
            "ada@example.com｡",
            "a\u{200d}@b.c",
        ] {
            assert!(address.parse::<Email>().is_err(), "{address}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_plain_address_is_judged_as_email_address_judges_it(
            local in "[a-cü1.+'(,:<\\\\@-]{0,5}|a{62,66}",
            labels in prop::collection::vec("[a-cü1_-]{0,3}|[a-c]{1,3}|a{62,65}", 0..6),
            sign in select(vec!["@", "@", "@", "", "@@"]),
        ) {
            let address = format!("{local}{sign}{}", labels.join("."));
            let options = Options::default().with_required_tld().without_display_text().without_domain_literal();
            let is_valid = EmailAddress::parse_with_options(&address, options).is_ok();
            prop_assert_eq!(address.parse::<Email>().is_ok(), is_valid, "{}", address);
        }
    }
}
