//! The readers that keep a model honest.

use avatar_actions_core::{
    Param,
    ParamType::{self, Date, DateTime, Email, Phone, Time},
    english::English,
    reader::Reader,
};
use serde_json::Value;

use crate::kit::{check_readings, situation};

#[test]
fn a_proposed_value_must_be_in_the_words_typed_or_dictated() {
    let cases = [
        ("I'm kim at example dot org", Email, "kim@example.org", true),
        ("I'm Kim from Example", Email, "kim@example.org", false),
        ("joakim@example.org", Email, "kim@example.org", false),
        ("two oh two 555 0147", Phone, "2025550147", true),
        ("202 555 0147", Phone, "2025550148", false),
        ("this is KIM  park", ParamType::String, "Kim Park", true),
        ("order b twenty forty-one", ParamType::String, "B-2041", true),
        ("I live in Canada", ParamType::String, "Ada", false),
        ("some time next week", Date, "2026-06-09", true),
        ("book a demo please", DateTime, "2026-06-02T10:00:00", false),
    ];
    for (words, kind, value, appears) in cases {
        assert_eq!(
            English.source(words, situation()).backs_up(&Param::new("detail", kind), value),
            appears,
            "{words}"
        );
    }
}

#[test]
fn every_value_that_a_turn_stands_by_is_listed() {
    let table = "
        at 2 or at 4:30 => 14:00:00 16:30:00
        at 2, sorry, at 3 => 15:00:00
        2 tickets => ?";
    check_readings(table, |turn| {
        let times = English.values(turn, &Param::new("detail", Time), situation());
        let times: Vec<_> = times.iter().filter_map(Value::as_str).collect();
        (!times.is_empty()).then(|| times.join(" ").into())
    });
}

#[test]
fn an_answer_is_bare_only_if_the_turn_says_nothing_else() {
    let table = "
        um, Friday please => 2026-06-05
        it's the 9th => 2026-06-09
        Friday, and is there parking? => ?
        is Friday free? => ?
        not Friday => ?";
    check_readings(table, |turn| English.bare_answer(turn, &Param::new("day", Date), situation()));
}

#[test]
fn an_answer_is_still_bare_after_a_lead_in() {
    let name = Param::new("name", ParamType::String);
    let table = "
        It's Mary Somerville => Mary Somerville
        oh, my name is Mary Somerville => Mary Somerville
        my sister is Mary Somerville => ?
        my name is not Mary => ?
        it's raining => ?
        it's Mary, and where do I park? => ?";
    check_readings(table, |turn| English.bare_answer(turn, &name, situation()));
    let table = "
        my email address is mary@example.com => mary@example.com
        my old email is mary@example.com => ?";
    check_readings(table, |turn| {
        English.bare_answer(turn, &Param::new("email", ParamType::Email), situation())
    });
}

#[test]
fn a_form_is_sent_only_on_a_plain_request() {
    let table = "
        submit the form => true
        fill in my name and send it => true
        could you submit it? => true
        don't submit it yet => false
        submit it if it looks right => false
        what happens when I submit? => false
        the page says \"submit\" => false";
    check_readings(table, |turn| Some(English.asks_to_submit(turn, situation()).into()));
}
