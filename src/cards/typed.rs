//! From what was typed into a field to a clean value, and back.

use avatar_actions_core::declaration::{Editor, Problem};
use leptos::prelude::*;

use super::card::Card;
use crate::{Param, ParamType, Value};

/// `param` as its field edits it. A project's list or group has no editor while that would hide a part of its value.
pub(super) fn edited(card: Card, param: &Param) -> Param {
    let hides_part = || card.flow.read().args.get(&param.name).is_some_and(|value| !param.can_show(value));
    let kind = if param.is_schema_bound && hides_part() { ParamType::Json } else { param.kind };
    let mut param = param.clone();
    param.kind = kind;
    param
}

/// What the field of `param` holds: the user's draft, or else the present value.
pub(super) fn draft(card: Card, param: &Param) -> Value {
    card.drafts.get(&param.name).unwrap_or_else(|| saved(card, param))
}

/// The draft of the present value. That of a record is its label, since an id is never shown.
pub(super) fn saved(card: Card, param: &Param) -> Value {
    let flow = card.flow.read();
    let values = if param.editor() == Editor::Search { &flow.shown } else { &flow.args };
    param.draft(values.get(&param.name), &card.words.locale())
}

/// The value of `param` that `draft` means, or what is wrong with it. A blank clears an optional param.
pub(super) fn read(param: &Param, draft: &Value, locale: &str) -> Result<Value, Problem> {
    // The draft of a record that was picked is that record.
    let id = draft.get("id").filter(|_| param.editor() == Editor::Search);
    param.read(id.unwrap_or(draft), locale)
}

#[cfg(test)]
mod tests {
    use avatar_actions_core::language::Phrase;
    use serde_json::json;

    use super::*;

    fn read_as(kind: ParamType, text: &str, locale: &str) -> Result<Value, String> {
        read(&Param::new("it", kind), &text.into(), locale).map_err(|problem| problem.phrase.code)
    }

    #[test]
    fn a_number_survives_being_edited() {
        let param = Param::new("amount", ParamType::Number);
        for (number, locale) in [(json!(1.234), "de"), (json!(1.234), "en"), (json!(-1500), "de")] {
            assert_eq!(read(&param, &param.draft(Some(&number), locale), locale), Ok(number));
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
        assert_eq!(read(&seats, &json!("2,5"), "de"), Err(out_of_range.into()));
    }

    #[test]
    fn a_blank_clears_an_optional_detail() {
        assert_eq!(
            read(&Param::new("note", ParamType::String).optional(), &json!(" "), "en"),
            Ok(Value::Null)
        );
    }

    #[test]
    fn a_picked_record_gives_its_id_and_typed_words_stay_words() {
        let mut payee = Param::new("payee", ParamType::String);
        payee.search = true;
        assert_eq!(read(&payee, &json!({ "id": "p1", "label": "Acme" }), "en"), Ok(json!("p1")));
        assert_eq!(read(&payee, &json!("Acme"), "en"), Ok(json!("Acme")));
    }
}
