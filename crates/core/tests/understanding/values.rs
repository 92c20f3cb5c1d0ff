//! Answers to a question for one detail.

use avatar_actions_core::{Args, Language, Param, ParamType, testing::Conversation};
use serde_json::Value;

use crate::kit::{Talk, check_readings, done, now};

fn asking(mut chat: Conversation, param: &Param, answer: &str) -> Option<Value> {
    chat.register(done().action("fill_form", "Fill in a form.").param(param.clone()));
    chat.input("fill_form", Args::new());
    chat.says(&[answer]).flow()?.args.iter().next().map(|(_, value)| value.clone())
}

#[track_caller]
fn check(param: &Param, table: &str) {
    check_readings(table, |answer| asking(Conversation::at(now()), param, answer));
}

#[test]
fn days_are_read() {
    check(&Param::new("detail", ParamType::Date), include_str!("sentences/days.txt"));
}

#[test]
fn times_are_read() {
    check(&Param::new("detail", ParamType::Time), include_str!("sentences/times.txt"));
}

#[test]
fn a_day_and_its_hour_are_read_together() {
    check(&Param::new("detail", ParamType::DateTime), include_str!("sentences/moments.txt"));
}

#[test]
fn numbers_are_read() {
    check(&Param::new("detail", ParamType::Number), include_str!("sentences/numbers.txt"));
}

#[test]
fn emails_are_read_typed_or_dictated() {
    check(&Param::new("email", ParamType::Email), include_str!("sentences/emails.txt"));
}

#[test]
fn phones_are_read_typed_or_dictated() {
    check(&Param::new("phone", ParamType::Phone), include_str!("sentences/phones.txt"));
}

#[test]
fn names_are_read_in_any_script() {
    check(&Param::new("name", ParamType::String), include_str!("sentences/names.txt"));
}

#[test]
fn numeric_dates_follow_the_locale_unless_only_one_order_is_possible() {
    check_readings("7/3 => 2027-03-07\n3.7.26 => 2026-07-03\n12/25 => 2026-12-25", |answer| {
        let mut chat = Conversation::at(now());
        chat.speak(Language::english(), "en-GB");
        asking(chat, &Param::new("day", ParamType::Date), answer)
    });
}

#[test]
fn a_whole_number_param_asks_again_for_a_fraction_or_one_out_of_range() {
    check(&Param::new("seats", ParamType::Number).range(1..=8), "eight => 8\nnine => ?\n2.5 => ?\nzero => ?");
}

#[test]
fn a_number_is_told_from_others_by_the_words_around_it() {
    let table = "
        3 bikes for 2 days => 3
        for 2 days, and we need three => 3
        two bikes at 5 on the 9th => 2
        a bike for each of the 4 of us => 4
        just a single bike => 1";
    check(&Param::new("bikes", ParamType::Number), table);
}

#[test]
fn choices_are_read_by_value_word_or_place() {
    let table = include_str!("sentences/choices.txt");
    check(&Param::choice("milk", ["whole", "semi-skimmed", "oat_milk", "soya"]), table);
}

#[test]
fn a_number_picks_the_band_that_holds_it() {
    let table = "
        11-50 => 11-50
        one to ten => 1-10
        we're about 25 people => 11-50
        more than 50 => 51+
        two hundred => 51+";
    check(&Param::choice("team_size", ["1-10", "11-50", "51+"]), table);
}

#[test]
fn a_boolean_is_a_yes_a_no_or_its_own_word() {
    let table = include_str!("sentences/flags.txt");
    check(&Param::new("gift_wrap", ParamType::Boolean), table);
}
