//! Email addresses and phone numbers.

use std::{fmt, str::FromStr};

use email_address::{EmailAddress, Options};

use super::{InvalidValue, numeral::in_ascii, visible, visible::is_ignorable};
use crate::letters::is_letter;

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
        // The RFC also allows `Ada <a@b>`, `"a b"@c`, `a@[10.0.0.1]`, `a@localhost` and any symbol outside ASCII. In a
        // form they are slips.
        let options = Options::default().with_required_tld().without_display_text().without_domain_literal();
        let is_plain = |c: char| if c.is_ascii() { c != '"' } else { is_letter(c) && !is_ignorable(c) };
        let address =
            EmailAddress::parse_with_options(&text, options).ok().filter(|_| text.chars().all(is_plain));
        address
            .map(|address| Self(format!("{}@{}", address.local_part(), address.domain().to_lowercase())))
            .ok_or(InvalidValue("an email address"))
    }
}

impl FromStr for Phone {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        // Contact apps use typographic hyphens.
        let is_layout =
            |c: char| matches!(c, '-' | '.' | '/' | '(' | ')' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let text: String = visible(text).chars().filter(|c| !c.is_whitespace()).map(in_ascii).collect();
        // The zero of "+44 (0)20" is dialled only without the country code.
        let dialled = match text.split_once("(0)") {
            Some((country, rest)) if !country.is_empty() => [country, rest].concat(),
            _ => text,
        };
        let compact = dialled.replace(is_layout, "");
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
            "\"ada l\"@example.com",
            "Ada <ada@example.com>",
            "ada@localhost",
        ] {
            assert!(address.parse::<Email>().is_err(), "{address}");
        }
    }
}
