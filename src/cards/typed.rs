//! From what was typed into a field to a clean value, and back.

use avatar_actions_core::language::Phrase;

use crate::{Param, Value};

/// What a field shows for `value`.
pub(super) fn write(param: &Param, value: &Value, locale: &str) -> String {
    param.draft(Some(value), locale).as_str().unwrap_or_default().to_owned()
}

/// The value of `param` that `text` means, or what is wrong with it. A blank clears an optional param.
pub(super) fn read(param: &Param, text: &str, locale: &str) -> Result<Value, Phrase> {
    param.read(&text.into(), locale).map_err(|problem| problem.phrase)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ParamType;

    fn read_as(kind: ParamType, text: &str, locale: &str) -> Result<Value, String> {
        read(&Param::new("it", kind), text, locale).map_err(|problem| problem.code)
    }

    #[test]
    fn a_number_survives_being_edited() {
        let param = Param::new("amount", ParamType::Number);
        for (number, locale) in [(json!(1.234), "de"), (json!(1.234), "en"), (json!(-1500), "de")] {
            assert_eq!(read(&param, &write(&param, &number, locale), locale), Ok(number));
        }
    }

    #[test]
    fn text_as_people_paste_it_gives_the_clean_value() {
        assert_eq!(
            read_as(ParamType::Email, "\u{feff} Ada@EXAMPLE.com\u{a0}", "en"),
            Ok(json!("Ada@example.com"))
        );
        assert_eq!(read_as(ParamType::Phone, "＋49 (30) １２３-456", "en"), Ok(json!("+4930123456")));
        assert_eq!(read_as(ParamType::Phone, "+44 (0)20 7946 0958", "en"), Ok(json!("+442079460958")));
        assert_eq!(read_as(ParamType::DateTime, "2027-03-04T14:00", "en"), Ok(json!("2027-03-04T14:00:00")));
        assert_eq!(read_as(ParamType::Boolean, "false", "en"), Ok(json!(false)));
    }

    #[test]
    fn a_bad_value_gets_the_message_for_its_cause() {
        assert_eq!(read_as(ParamType::String, " \t", "en"), Err("problem.blank".into()));
        assert_eq!(read_as(ParamType::String, &"a".repeat(4001), "en"), Err("problem.too_long".into()));
        assert_eq!(read_as(ParamType::Email, "ada@example", "en"), Err("problem.email".into()));
        let seats = Param::new("seats", ParamType::Number).range(1..=12);
        let out_of_range = Phrase::new("problem.whole").with("least", 1).with("greatest", 12);
        assert_eq!(read(&seats, "2,5", "de"), Err(out_of_range));
    }

    #[test]
    fn a_blank_clears_an_optional_detail() {
        assert_eq!(read(&Param::new("note", ParamType::String).optional(), " ", "en"), Ok(Value::Null));
    }
}
