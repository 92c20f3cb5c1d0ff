//! From what was typed into a field to a clean value, and back.

use avatar_actions_core::{language::Phrase, wire::json_text};

use crate::{Param, ParamType, Value};

/// What a field shows for `value`. `decimal_mark` is the locale's.
pub(super) fn write(param: &Param, value: &Value, decimal_mark: char) -> String {
    match (param.kind, value) {
        (ParamType::Json, _) => json_text(value),
        (_, Value::String(text)) => text.clone(),
        _ => json_text(value).chars().map(|c| if c == '.' { decimal_mark } else { c }).collect(),
    }
}

/// The value of `param` that `text` means, or what is wrong with it. A blank clears an optional param.
pub(super) fn read(param: &Param, text: &str, decimal_mark: char) -> Result<Value, Phrase> {
    // Copied text often brings a zero-width space, a direction mark or a byte order mark.
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
    });
    if text.is_empty() && !param.required {
        return Ok(Value::Null);
    }
    let value = match param.kind {
        ParamType::Number => number(text, decimal_mark),
        ParamType::Boolean | ParamType::Json => serde_json::from_str(text).ok(),
        ParamType::Phone => Some(text.chars().map(in_ascii).collect::<String>().into()),
        _ => Some(text.into()),
    };
    value.and_then(|value| param.accept(&value)).ok_or_else(|| problem(param, text))
}

fn problem(param: &Param, text: &str) -> Phrase {
    Phrase::new(match (param.kind, param.range) {
        (ParamType::Number, Some((least, greatest))) => {
            return Phrase::new("problem.whole").with("least", least).with("greatest", greatest);
        }
        (ParamType::Number, None) => "problem.number",
        (ParamType::Email, _) => "problem.email",
        (ParamType::Phone, _) => "problem.phone",
        (ParamType::Date, _) => "problem.date",
        (ParamType::Time, _) => "problem.time",
        (ParamType::DateTime, _) => "problem.datetime",
        (ParamType::Boolean | ParamType::Enum, _) => "problem.choice",
        _ if text.is_empty() => "problem.blank",
        (ParamType::String, _) => "problem.too_long",
        _ => "problem.json",
    })
}

/// Digits and signs as Arabic, Persian, Devanagari and East Asian keyboards type them.
fn in_ascii(c: char) -> char {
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

fn number(text: &str, decimal_mark: char) -> Option<Value> {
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
    is_digits(fraction).then(|| serde_json::from_str(&[sign, whole, point, fraction].concat()).ok())?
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

    fn read_as(kind: ParamType, text: &str, decimal_mark: char) -> Result<Value, String> {
        read(&Param::new("it", kind), text, decimal_mark).map_err(|problem| problem.code)
    }

    #[test]
    fn a_number_is_read_as_the_locale_writes_it() {
        for (text, decimal_mark, number) in [
            (" 12 ", '.', json!(12)),
            ("+007", '.', json!(7)),
            ("1,5", ',', json!(1.5)),
            ("1,5", '.', json!(1.5)),
            ("1.5", ',', json!(1.5)),
            ("1,500", '.', json!(1500)),
            ("1,500", ',', json!(1.5)),
            ("1.500", ',', json!(1500)),
            ("0.500", ',', json!(0.5)),
            ("1.234,50", ',', json!(1234.5)),
            ("1.234,50", '.', json!(1234.5)),
            ("1.234.567", '.', json!(1_234_567)),
            ("1\u{202f}234,5", ',', json!(1234.5)),
            ("1’234.5", '.', json!(1234.5)),
            ("12,34,567", '.', json!(1_234_567)),
            ("− .5", '.', json!(-0.5)),
            ("5.", '.', json!(5)),
            ("١٢٫٥", '.', json!(12.5)),
            ("１２．５", '.', json!(12.5)),
            ("9007199254740993", '.', json!(9_007_199_254_740_993_i64)),
        ] {
            assert_eq!(read_as(ParamType::Number, text, decimal_mark), Ok(number), "{text}");
        }
    }

    #[test]
    fn a_number_that_could_mean_two_things_is_refused() {
        for text in
            ["", ".", "-", "1 2", "1,2,3", "1.2.3", "1,23.5", "12 kg", "1e3", "1.5e3", "--1", "NaN", "½"]
        {
            assert_eq!(read_as(ParamType::Number, text, '.'), Err("problem.number".into()), "{text}");
        }
    }

    #[test]
    fn a_number_survives_being_edited() {
        let param = Param::new("amount", ParamType::Number);
        for (number, mark) in [(json!(1.234), ','), (json!(1.234), '.'), (json!(-1500), ',')] {
            assert_eq!(read(&param, &write(&param, &number, mark), mark), Ok(number));
        }
    }

    #[test]
    fn text_as_people_paste_it_gives_the_clean_value() {
        assert_eq!(
            read_as(ParamType::Email, "\u{feff} Ada@EXAMPLE.com\u{a0}", '.'),
            Ok(json!("Ada@example.com"))
        );
        assert_eq!(read_as(ParamType::Phone, "＋49 (30) １２３-456", '.'), Ok(json!("+4930123456")));
        assert_eq!(read_as(ParamType::DateTime, "2027-03-04T14:00", '.'), Ok(json!("2027-03-04T14:00:00")));
        assert_eq!(read_as(ParamType::Boolean, "false", '.'), Ok(json!(false)));
    }

    #[test]
    fn a_bad_value_gets_the_message_for_its_cause() {
        assert_eq!(read_as(ParamType::String, " \t", '.'), Err("problem.blank".into()));
        assert_eq!(read_as(ParamType::String, &"a".repeat(4001), '.'), Err("problem.too_long".into()));
        assert_eq!(read_as(ParamType::Email, "ada@example", '.'), Err("problem.email".into()));
        let seats = Param::new("seats", ParamType::Number).range(1..=12);
        let out_of_range = Phrase::new("problem.whole").with("least", 1).with("greatest", 12);
        assert_eq!(read(&seats, "2,5", ','), Err(out_of_range));
    }

    #[test]
    fn a_blank_clears_an_optional_detail() {
        assert_eq!(read(&Param::new("note", ParamType::String).optional(), " ", '.'), Ok(Value::Null));
    }
}
