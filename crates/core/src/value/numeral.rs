//! Numbers as people write them in digits. Cards, turns and a model's quoted numbers are all read here.

use rust_decimal::Decimal;
use serde_json::Value;

/// The languages that write "1,5", after the Unicode CLDR.
const COMMA_LANGUAGES: &str = "af az be bg bs ca cs da de el es et eu fi fo fr gl hr hu hy id is it ka kk ky lb lt \
    lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";
/// The regions where such a language writes "1.5", or English does not.
const EXCEPTIONS: &str = "de-ch de-li it-ch es-419 es-mx es-us es-pe es-pr es-do es-gt es-hn es-ni es-pa es-sv en-za en-de en-nl en-se";

/// What starts the fraction in a BCP 47 locale.
pub fn decimal_mark(locale: &str) -> char {
    let locale = locale.to_ascii_lowercase().replace('_', "-");
    let mut subtags = locale.split('-');
    let language = subtags.next().unwrap_or_default();
    let region = subtags.find(|subtag| subtag.len() < 4).unwrap_or_default();
    let is_listed = |list: &str, tag: &str| list.split(' ').any(|listed| listed == tag);
    let is_exception = is_listed(EXCEPTIONS, &format!("{language}-{region}"));
    if is_listed(COMMA_LANGUAGES, language) == is_exception { '.' } else { ',' }
}

/// Digits and signs as Arabic, Persian, Devanagari and East Asian keyboards type them.
pub fn in_ascii(c: char) -> char {
    let from = |first: char, ascii: char| char::from_u32(c as u32 - first as u32 + ascii as u32).unwrap_or(c);
    match c {
        '٠'..='٩' => from('٠', '0'),
        '۰'..='۹' => from('۰', '0'),
        '०'..='९' => from('०', '0'),
        '＋'..='９' => from('＋', '+'),
        '−' | '–' => '-',
        _ => c,
    }
}

/// The number that `text` is, and nothing else: "1,250.50", "1 250,5", "-.5".
pub fn parse(text: &str, locale: &str) -> Option<Value> {
    serde_json::from_str(&plain(text, locale)?).ok()
}

/// As [`parse`], but never through a float, and with as many decimals as were written.
pub fn exact(text: &str, locale: &str) -> Option<Decimal> {
    Decimal::from_str_exact(&plain(text, locale)?).ok()
}

/// A number as it is typed in this locale, without separators of thousands.
pub fn write(number: impl std::fmt::Display, locale: &str) -> String {
    number.to_string().replace('.', &decimal_mark(locale).to_string())
}

/// The number as JSON writes it.
fn plain(text: &str, locale: &str) -> Option<String> {
    let decimal_mark = decimal_mark(locale);
    let plain = |c| match in_ascii(c) {
        '٫' => decimal_mark,
        '\'' | '’' | '٬' => ' ',
        c if c.is_whitespace() => ' ',
        c => c,
    };
    let text: String = text.chars().map(plain).collect();
    let (sign, text) = match text.strip_prefix('-') {
        Some(rest) => ("-", rest.trim_start()),
        None => ("", text.strip_prefix('+').unwrap_or(&text).trim_start()),
    };
    // The last mark starts the fraction, unless it is the locale's other mark and fits as a separator of thousands.
    let mark = text.chars().rfind(|c| matches!(c, '.' | ',')).unwrap_or(decimal_mark);
    let (whole, fraction) = match text.rsplit_once(mark) {
        Some(_) if mark != decimal_mark && ungrouped(text).is_some() => (text, ""),
        Some((whole, fraction)) if !whole.contains([mark]) => (whole, fraction),
        _ => (text, ""),
    };
    let whole = ungrouped(whole).filter(|whole| !(whole.is_empty() && fraction.is_empty()))?;
    let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
    let point = if fraction.is_empty() { "" } else { "." };
    is_digits(fraction).then(|| [sign, whole, point, fraction].concat())
}

/// The digits of a whole number, if one kind of separator splits it into thousands, or into lakhs and crores.
fn ungrouped(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|c| matches!(c, '.' | ',' | ' ')) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let groups: Vec<_> = text.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let fits = matches!(first.len(), 1..=3)
        && !first.starts_with('0')
        && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        && last.len() == 3;
    Some(groups.concat()).filter(|digits| fits && is_digits(digits))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_number_is_read_as_the_locale_writes_it() {
        for (text, locale, number) in [
            ("12", "en", json!(12)),
            ("+007", "en", json!(7)),
            ("1,5", "de", json!(1.5)),
            ("1,5", "en", json!(1.5)),
            ("1.5", "de", json!(1.5)),
            ("1,500", "en", json!(1500)),
            ("1,500", "de", json!(1.5)),
            ("1.500", "de", json!(1500)),
            ("0.500", "de", json!(0.5)),
            ("1.234,50", "de", json!(1234.5)),
            ("1.234,50", "en", json!(1234.5)),
            ("1.234.567", "en", json!(1_234_567)),
            ("1\u{202f}234,5", "de", json!(1234.5)),
            ("1’234.5", "en", json!(1234.5)),
            ("12,34,567", "en", json!(1_234_567)),
            ("− .5", "en", json!(-0.5)),
            ("5.", "en", json!(5)),
            ("١٢٫٥", "en", json!(12.5)),
            ("１２．５", "en", json!(12.5)),
            ("9007199254740993", "en", json!(9_007_199_254_740_993_i64)),
        ] {
            assert_eq!(parse(text, locale), Some(number), "{text}");
        }
    }

    #[test]
    fn a_number_that_could_mean_two_things_is_refused() {
        for text in
            ["", ".", "-", "1 2", "1,2,3", "1.2.3", "1,23.5", "12 kg", "1e3", "1.5e3", "--1", "NaN", "½"]
        {
            assert_eq!(parse(text, "en"), None, "{text}");
        }
    }
}
