//! Values as people type and paste them into a card.

use avatar_actions_core::{
    ActionDefinition, Args, Date, DateTime, Email, Field, Param, ParamType, ParamValue, Time,
    testing::StandIn,
};

use crate::support::*;

/// What the handler gets for `typed`, unless `input` refuses it.
fn received(param: Param, typed: Value) -> Option<Value> {
    let mut chat = app([trial().param(param)]);
    chat.input("start_trial", args(json!({ "it": typed })));
    chat.confirm();
    chat.runs().first()?.args.get("it").cloned()
}

#[track_caller]
fn assert_reads(kind: ParamType, clean: &str, forms: &[&str], refused: &[&str]) {
    for typed in forms.iter().chain([&clean]) {
        assert_eq!(received(Param::new("it", kind), json!(typed)), Some(json!(clean)), "{typed:?}");
    }
    for typed in refused.iter().chain(&["", " \u{200b}"]) {
        assert_eq!(received(Param::new("it", kind), json!(typed)), None, "{typed:?}");
    }
}

#[test]
fn text_loses_only_its_padding_and_what_cannot_be_seen() {
    let forms = [" Zoë <b>O'Neil\r\n", "\u{feff}Zoë \u{202e}<b>O'Neil\0", "\u{a0}Zoë <b>O'Neil\u{200b} "];
    assert_reads(ParamType::String, "Zoë <b>O'Neil", &forms, &[&"x".repeat(4001)]);
    assert_reads(ParamType::String, "two\nlines 👩‍💻", &[], &[]);
}

#[test]
fn an_emails_domain_is_lower_cased() {
    let forms =
        [" Ada+demo@Example.COM ", "\u{202a}Ada+demo@example.com\u{202c}", "Ada+demo@exam\u{ad}ple.com"];
    let refused = [
        "ada",
        "ada@example",
        "a b@example.com",
        "a@@example.com",
        "Ada <a@b.co>",
        "a@b.co, c@d.co",
        "a@b..co",
        "a@b.co.",
    ];
    assert_reads(ParamType::Email, "Ada+demo@example.com", &forms, &refused);
}

#[test]
fn a_phone_keeps_its_digits_and_a_leading_plus() {
    let forms =
        ["+1 (415) 555-0100", "(+1) 415.555.0100", "\u{2066}+1\u{a0}415\u{2011}555\u{2212}0100\u{2069}"];
    let refused = ["1234", "1234567890123456", "415 555 0100 ext 2", "41+5550100", "call me"];
    assert_reads(ParamType::Phone, "+14155550100", &forms, &refused);
}

#[test]
fn dates_and_times_are_real_and_have_no_zone() {
    assert_reads(
        ParamType::Date,
        "2028-02-29",
        &[" 2028-02-29\n"],
        &["2027-02-29", "2028-2-29", "02/03/2028", THURSDAY],
    );
    assert_reads(ParamType::Time, "09:30:00", &["09:30"], &["24:00", "09:60", "09:30:60", "9.30", "09:30Z"]);
    let refused = ["2026-06-04", "2026-06-04T14:00:00Z", "2026-06-04T14:00:00+02:00", "2026-06-31T14:00"];
    assert_reads(ParamType::DateTime, THURSDAY, &["2026-06-04T14:00", "2026-06-04 14:00:00"], &refused);
}

#[test]
fn a_whole_number_refuses_fractions_and_what_its_type_cannot_hold() {
    for (typed, clean) in [
        (json!(2.0), Some(2)),
        (json!(255), Some(255)),
        (json!(256), None),
        (json!(2.5), None),
        (json!(-1), None),
    ] {
        assert_eq!(received(u8::param("it"), typed), clean.map(Value::from));
    }
    assert_eq!(received(i64::param("it"), json!(1e18)), None);
    assert_eq!(received(f64::param("it"), json!(-2.5)), Some(json!(-2.5)));
}

#[test]
fn a_value_of_another_json_type_is_refused() {
    for (param, typed) in [
        (f64::param("it"), json!("2")),
        (f64::param("it"), json!(f64::NAN)),
        (bool::param("it"), json!("true")),
        (String::param("it"), json!(2)),
        (String::param("it"), json!(["a"])),
    ] {
        assert_eq!(received(param, typed), None);
    }
    assert_eq!(received(bool::param("it"), json!(false)), Some(json!(false)));
}

#[test]
fn a_choice_is_found_in_any_case_unless_that_is_ambiguous() {
    for (typed, clean) in [(" emea ", Some("EMEA")), ("mb", None), ("Mb", Some("Mb")), ("Asia", None)] {
        assert_eq!(received(Param::choice("it", ["EMEA", "MB", "Mb"]), json!(typed)), clean.map(Value::from));
    }
}

#[test]
fn values_convert_to_serde_and_jiff_and_back() {
    let moment: DateTime = serde_json::from_value(json!(THURSDAY)).unwrap();
    let civil = jiff::civil::datetime(2026, 6, 4, 14, 0, 0, 0);
    assert_eq!((json!(moment), jiff::civil::DateTime::from(moment)), (json!(THURSDAY), civil));
    assert_eq!(DateTime::new(Date::from(civil.date()), Time::from(jiff::civil::time(14, 0, 0, 999))), moment);
    assert_eq!(
        serde_json::from_value::<Email>(json!("secret")).unwrap_err().to_string(),
        "expected an email address"
    );
}

#[test]
fn a_nested_value_with_text_that_cannot_be_seen_is_refused() {
    let order = Param::new("order", ParamType::Json);
    let plain = json!({ "lines": [{ "note": "two\nlines 👩‍🎨" }] });
    assert_eq!(order.accept(&plain), Some(plain));
    for hidden in [json!({ "lines": [{ "to": "\u{202e}adA" }] }), json!({ "to\u{200b}": 1 }), json!("a\0")] {
        assert_eq!(order.accept(&hidden), None);
    }
}

#[test]
fn run_time_choices_show_their_words_and_the_handler_gets_the_id() {
    let visit = Field::<String>::new("visit");
    let cancel = StandIn::new().action("cancel_visit", "Cancel a visit.");
    let cancel = cancel.param(Param::new("visit", ParamType::String).label("Booking"));
    let mut chat = app([cancel.choices(visit, [("7f3", "Dr Weber"), ("9c1", "Dr Patel")])]);
    chat.input("cancel_visit", Args::new());
    assert_eq!(chat.last_said(), "Which booking: Dr Weber or Dr Patel?");
    assert!(!chat.input("cancel_visit", Args::new().with("visit", "000")));
    chat.send("Patel");
    assert!(chat.last_said().contains("Booking: Dr Patel."));
    chat.confirm();
    assert_eq!(ran(&chat), [("cancel_visit", json!({ "visit": "9c1" }))]);
}

#[test]
fn a_handler_words_a_value_as_the_read_back_does() {
    let tell = ActionDefinition::lookup("next_visit", "Tell the next visit.", |(), cx| async move {
        Ok(format!("{}: {}", cx.format(THURSDAY.parse::<DateTime>()?), cx.format(true)))
    });
    let mut chat = app([tell]);
    chat.input("next_visit", Args::new());
    assert_eq!(chat.last_said(), "Thursday, June 4, 2026 at 2:00 PM: yes");
}
