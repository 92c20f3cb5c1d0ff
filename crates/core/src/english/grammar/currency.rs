//! The names of currencies: "€", "quid", "Canadian dollars", "SEK".

use super::{
    cursor::Cursor,
    units::{Measure, UNITS, Unit},
    words::listed,
};

const DOLLARS: &str = "USD|CAD|AUD|NZD|SGD|HKD|TWD|JMD|BBD|BSD|BZD|BMD|FJD|NAD|TTD|XCD";

/// Words, and the codes that they can stand for.
const NAMES: [(&str, &str); 25] = [
    ("$|dollar|dollars|buck|bucks", DOLLARS),
    ("€|euro|euros", "EUR"),
    ("quid|sterling|pounds sterling|pound sterling", "GBP"),
    ("£|pound|pounds", "GBP|EGP"),
    ("₹|rupee|rupees|rs|rs .", "INR|PKR|LKR|NPR"),
    ("yen", "JPY"),
    ("¥", "JPY|CNY"),
    ("yuan|renminbi|rmb", "CNY"),
    ("franc|francs", "CHF|XOF|XAF"),
    ("peso|pesos", "MXN|ARS|CLP|COP|PHP|UYU|DOP"),
    ("krona|kronor", "SEK|ISK"),
    ("krone|kroner", "NOK|DKK"),
    ("kr|crowns", "SEK|NOK|DKK|ISK|CZK"),
    ("dinar|dinars", "KWD|BHD|JOD|TND|IQD|DZD|RSD"),
    ("dirham|dirhams", "AED|MAD"),
    ("riyal|riyals", "SAR|QAR"),
    ("zł|zloty|zlotys", "PLN"),
    ("₽|rouble|roubles|ruble|rubles", "RUB"),
    ("₺|lira", "TRY"),
    ("₪|shekel|shekels", "ILS"),
    ("฿|baht", "THB"),
    ("₦|naira", "NGN"),
    ("₩", "KRW"),
    ("reais", "BRL"),
    ("forint|forints", "HUF"),
];

/// Words that say whose dollar, pound or peso it is.
const COUNTRIES: [(&str, &str); 17] = [
    ("us|u . s|u . s .|american|united states", "USD"),
    ("canadian", "CAD"),
    ("australian|aussie", "AUD"),
    ("new zealand|nz", "NZD"),
    ("singapore", "SGD"),
    ("hong kong|hk", "HKD"),
    ("british|uk", "GBP"),
    ("egyptian", "EGP"),
    ("swiss", "CHF"),
    ("japanese", "JPY"),
    ("chinese", "CNY"),
    ("indian", "INR"),
    ("mexican", "MXN"),
    ("swedish", "SEK"),
    ("norwegian", "NOK"),
    ("danish", "DKK"),
    ("kuwaiti", "KWD"),
];

/// Codes that are no word or name, and so need no capitals.
const PLAIN_CODES: &str =
    "usd|eur|gbp|chf|jpy|inr|cad|aud|nzd|sgd|hkd|cny|sek|nok|dkk|pln|czk|huf|mxn|brl|zar|aed|kwd|krw";

/// The ISO 4217 codes, parted by `|`, that some words can stand for. Words that contradict each other have none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Currency(pub &'static str);

impl Currency {
    pub const DOLLAR: Self = Self(DOLLARS);
    pub const POUND: Self = Self("GBP");

    pub fn can_be(self, code: &str) -> bool {
        listed(self.0, code)
    }

    /// The one that is most often meant.
    pub fn usual(self) -> &'static str {
        self.0.split('|').next().unwrap_or_default()
    }

    /// What both can be, as in "$40 CAD".
    pub fn and(self, other: Self) -> Self {
        if self == other {
            self
        } else {
            Self(self.0.split('|').find(|it| other.can_be(it)).unwrap_or_default())
        }
    }

    pub fn has_cents(self) -> bool {
        iso_currency::Currency::from_code(self.usual()).is_some_and(|it| it.exponent() == Some(2))
    }

    /// As the unit of a param that is a plain number.
    pub fn unit(self) -> Unit {
        let code = self.usual().to_ascii_lowercase();
        let known = UNITS.into_iter().find(|unit| listed(unit.words, &code));
        known.unwrap_or(Unit { words: self.0, measure: Measure::Money })
    }
}

pub fn currency(c: &mut Cursor) -> Option<Currency> {
    let qualified = |c: &mut Cursor| {
        // "Send us $5" names no country.
        let is_pronoun = c.sees("us") && c.follows_if(|verb| verb.is_word()) && !c.peek()?.is_upper;
        let country = c.attempt(lettered_dollar).or_else(|| one_of(&COUNTRIES, c).filter(|_| !is_pronoun))?;
        Some(country.and(one_of(&NAMES, c)?))
    };
    c.attempt(qualified).or_else(|| {
        let first = code(c).or_else(|| one_of(&NAMES, c))?;
        // "USD $", "dollars Canadian"
        let second = c.attempt(|c| {
            let is_sign = c.sees("$|€|£|¥") && !c.follows_if(|it| !it.is_word());
            if is_sign { one_of(&NAMES, c) } else { code(c).or_else(|| one_of(&COUNTRIES, c)) }
        });
        Some(second.map_or(first, |second| first.and(second)))
    })
}

/// The letters of "C$" or "R$".
fn lettered_dollar(c: &mut Cursor) -> Option<Currency> {
    const CODES: [&str; 8] = ["USD", "CAD", "CAD", "AUD", "AUD", "NZD", "SGD", "HKD"];
    c.ahead(1).peek().filter(|sign| sign.glued && sign.word == "$")?;
    let known = c.pick("us|c|ca|a|au|nz|s|hk").and_then(|at| CODES.get(at).copied());
    known.or_else(|| c.take(|it| it.is_content() && it.word.len() < 3).map(|_| "")).map(Currency)
}

fn one_of(table: &[(&str, &'static str)], c: &mut Cursor) -> Option<Currency> {
    table.iter().find(|(words, _)| c.eat(words)).map(|&(_, codes)| Currency(codes))
}

fn code(c: &mut Cursor) -> Option<Currency> {
    // Among other capitals, "BOB" and "ALL" are words.
    let stands_out = !c.follows_if(|word| word.is_upper && word.word.len() > 1);
    let word =
        c.peek().filter(|it| it.word.len() == 3 && (it.is_upper && stands_out || it.is(PLAIN_CODES)))?;
    of_code(&word.word).inspect(|_| c.at += 1)
}

fn of_code(code: &str) -> Option<Currency> {
    iso_currency::Currency::from_code(&code.to_ascii_uppercase()).map(|it| Currency(it.code()))
}

/// "kEUR" and "MUSD", with what they multiply by.
pub fn scaled_code(c: &mut Cursor) -> Option<(i128, Currency)> {
    let (scale, code) = c.peek()?.word.split_at_checked(1).filter(|(_, code)| listed(PLAIN_CODES, code))?;
    let scale = [("k", 1000), ("m", 1_000_000)].into_iter().find(|(letter, _)| *letter == scale)?.1;
    c.at += 1;
    Some((scale, of_code(code)?))
}
