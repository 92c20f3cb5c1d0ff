//! Which fields hold a password or a means of payment. It errs towards yes.

use web_sys::Element;

/// Words that name a secret alone. `cc` begins every payment token of `autocomplete`.
const WORDS: &[&str] = &[
    "bic",
    "card",
    "cc",
    "csc",
    "cvc",
    "cvv",
    "exp",
    "expiration",
    "expiry",
    "iban",
    "otp",
    "pass",
    "pin",
    "pwd",
    "routing",
    "secret",
    "ssn",
    "swift",
];
/// Names that are found with or without spaces, as in `newPassword` or `ccnumber`.
const RUNS: &[&str] = &[
    "accountno",
    "accountnum",
    "cardholder",
    "cardnum",
    "ccnum",
    "creditcard",
    "kennwort",
    "kreditkarte",
    "kartennummer",
    "onetimecode",
    "passcode",
    "passphrase",
    "passw",
    "securitycode",
    "sortcode",
];

/// A password that is being shown has the type `text`, so its names count too.
pub fn is_secret(field: &Element, label: &str) -> bool {
    let attributes = ["type", "autocomplete", "name", "id", "placeholder"];
    names_a_secret(label)
        || attributes.iter().filter_map(|name| field.get_attribute(name)).any(|name| names_a_secret(&name))
}

fn names_a_secret(name: &str) -> bool {
    let mut words = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if !letter.is_alphabetic() || (before.is_lowercase() && letter.is_uppercase()) {
            words.push(' ');
        }
        words.extend(letter.is_alphabetic().then(|| letter.to_ascii_lowercase()));
    }
    let joined = words.replace(' ', "");
    words.split(' ').any(|word| WORDS.contains(&word)) || RUNS.iter().any(|run| joined.contains(run))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_known_however_they_are_spelled() {
        for name in
            ["new-password", "billing cc-number", "userPIN", "CVV2", "Card no.", "account_number", "Passwort"]
        {
            assert!(names_a_secret(name), "{name}");
        }
    }

    #[test]
    fn a_word_that_only_holds_a_short_one_is_no_secret() {
        for name in ["shipping", "Discard reason", "Passenger", "export", "Account name"] {
            assert!(!names_a_secret(name), "{name}");
        }
    }
}
