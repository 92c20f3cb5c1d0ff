//! Money, periods and lengths of time: each is taken exactly, or asked for again with the reason.

use avatar_actions_core::{
    Decimal, Language, Money, Param, ParamType, Stage,
    english::English,
    reader::{Reader, Situation},
    testing::Conversation,
};
use proptest::{prelude::*, sample::select, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

use crate::{
    bank_app::{bank, shop},
    kit::{Talk, check_dialogue, check_readings, done, now, situation},
};

fn asking_for(param: Param) -> Conversation {
    let mut chat = Conversation::at(now());
    chat.register(done().action("fill_form", "Fill in the form.").param(param));
    chat.says(&["fill in the form"])
}

fn answer(param: &Param, turn: &str) -> Option<Value> {
    asking_for(param.clone()).says(&[turn]).held(&param.name)
}

fn joined(value: &Value, [first, second]: [&str; 2]) -> Option<Value> {
    Some(format!("{} {}", value[first].as_str()?, value[second].as_str()?).into())
}

fn money() -> Param {
    Param::money("value", ["EUR", "USD", "GBP"])
}

#[test]
fn an_amount_is_taken_exactly_or_not_at_all() {
    check_readings(include_str!("sentences/money.txt"), |turn| {
        joined(&answer(&money(), turn)?, ["amount", "currency"])
    });
}

#[test]
fn a_period_is_read_in_its_params_tense() {
    let period = Param::new("value", ParamType::DateRange);
    check_readings(include_str!("sentences/periods.txt"), |line| {
        let (param, turn) =
            line.strip_prefix("past: ").map_or((period.clone(), line), |turn| (period.clone().past(), turn));
        joined(&answer(&param, turn)?, ["start", "end"])
    });
}

#[test]
fn a_length_of_time_needs_an_exact_unit() {
    check_readings(include_str!("sentences/lengths.txt"), |turn| {
        answer(&Param::new("value", ParamType::Duration), turn)
    });
}

#[test]
fn dollars_are_the_one_kind_that_the_param_takes() {
    let canadian = answer(&Param::money("value", ["EUR", "CAD"]), "$40");
    assert_eq!(canadian, Some(json!({ "amount": "40.00", "currency": "CAD" })));
    check_dialogue(
        asking_for(Param::money("value", ["USD", "CAD"])),
        "> 40 dollars
         whether it is in USD or CAD | What's the value?
         > 40 Canadian dollars
         40.00 CAD",
    );
}

#[test]
fn an_amount_and_its_currency_change_apart() {
    check_dialogue(
        bank(),
        "> pay Cedar 50
         50.00 EUR
         > make that pounds
         50.00 GBP
         > make it 60
         60.00 GBP
         > change the currency to USD
         60.00 USD",
    );
}

#[test]
fn a_currency_holds_until_its_amount_is_given() {
    let pounds = Some(json!({ "amount": "60.00", "currency": "GBP" }));
    assert_eq!(bank().says(&["pay Cedar in pounds", "60"]).held("amount"), pounds);
    assert_eq!(bank().says(&["pay Cedar £50", "make it 20000", "60"]).held("amount"), pounds);
    assert_eq!(bank().says(&["pay Cedar £50", "the amount is wrong", "60"]).held("amount"), pounds);
}

#[test]
fn a_refused_amount_takes_the_old_one_with_it() {
    for (turn, cause) in
        [("make it 500 yen", "I don't convert"), ("20000", "at most"), ("10.005", "I don't round")]
    {
        let chat = bank().says(&["pay Cedar 50", turn]);
        assert!(chat.said().iter().any(|line| line.contains(cause)), "{:?}", chat.said());
        let chat = chat.says(&["yes"]);
        assert_eq!((chat.asked(), chat.runs().len()), (Some("amount"), 0));
    }
}

#[test]
fn a_number_or_a_length_out_of_bounds_is_refused_with_the_bound() {
    check_dialogue(shop(), "> book a room June 10 to 14 for 9 people\n at most 4 | How many guests?");
    check_dialogue(shop(), "> book a meeting for 10 hours\n at most 8 hours | how long?");
}

#[test]
fn a_period_is_given_and_changed_one_end_at_a_time() {
    let stay = |turns: &[&str]| joined(&shop().says(turns).held("stay")?, ["start", "end"]);
    check_dialogue(shop(), "> book a room from Friday\n June 5, 2026 until which day?");
    assert_eq!(stay(&["book a room from Friday", "Monday"]), Some("2026-06-05 2026-06-08".into()));
    assert_eq!(stay(&["book a room for 3 nights", "Friday"]), Some("2026-06-05 2026-06-08".into()));
    check_readings(
        "my birthday is in May => 2026-06-10 2026-06-14
         until the 15th instead => 2026-06-10 2026-06-15
         from the 11th => 2026-06-11 2026-06-14
         make it 2 nights => 2026-06-10 2026-06-12
         make it the 12th => ?",
        |turn| stay(&["book a room June 10 to 14 for 2", turn]),
    );
}

#[test]
fn a_yes_that_differs_or_asks_about_the_details_runs_nothing() {
    let replies = [
        (
            bank as fn() -> Conversation,
            "pay Cedar 40",
            "yes, 40 pounds|yes, how much is the fee?|yes, pay Birch|yes, p4",
        ),
        (shop, "a pizza with ham and olives", "yes, just ham|yes, no olives|yes, are there olives on it?"),
        (
            shop,
            "book a room June 10 to 14 for 2",
            "yes, until the 15th|yes, 3 nights|yes, how many nights is that?",
        ),
        (shop, "book a meeting tomorrow at 3 for an hour with a@b.co", "yes, 2 hours|yes, how long is it?"),
    ];
    for (app, request, replies) in replies {
        assert_eq!(app().says(&[request, "yes"]).runs().len(), 1, "{request}");
        for reply in replies.split('|') {
            assert!(app().says(&[request, reply]).runs().is_empty(), "{reply}");
        }
    }
}

#[test]
fn a_models_amount_needs_that_very_amount_in_a_source() {
    let backs_up = |text, value| English.source(text, situation()).backs_up(&money(), value);
    assert!(backs_up("send twelve euros fifty", "12.50 EUR"));
    assert!(backs_up(r#"[{"due":12.5,"currency":"EUR"},{"due":"80.00","currency":"USD"}]"#, "12.50 EUR"));
    assert!(!backs_up(r#"[{"due":12.5,"currency":"EUR"},{"due":"80.00","currency":"USD"}]"#, "80.00 EUR"));
    assert!(!backs_up("send 500 yen", "500.00 EUR"));
    assert!(!backs_up("send 12.505 euros", "12.50 EUR"));
    let length = Param::new("length", ParamType::Duration);
    let source = English.source("for an hour and a half", situation());
    assert!(source.backs_up(&length, "5400") && !source.backs_up(&length, "3600"));
}

#[test]
fn the_reader_tells_a_model_of_bare_answers_misfits_and_currencies() {
    let bare = |text, param: &Param| English.bare_answer(text, param, situation());
    assert_eq!(bare("it's $20", &money()), Some(json!({ "amount": "20.00", "currency": "USD" })));
    assert_eq!(bare("1.250", &money()), None);
    let days = json!({ "start": "2026-06-10", "end": "2026-06-14" });
    assert_eq!(bare("from June 10 to 14", &Param::new("stay", ParamType::DateRange)), Some(days));
    let toppings = Param::list("toppings", Param::choice("topping", ["ham", "onion"]));
    assert_eq!(bare("ham and onion", &toppings), Some(json!(["ham", "onion"])));
    assert_eq!(bare("ham and no onion", &toppings), None);
    let misfit = English.misfit("send 500 yen", &money(), situation());
    assert_eq!(misfit.map(|it| it.code).as_deref(), Some("problem.currency"));
    assert_eq!(English.currencies("make that pounds, not euros", situation()), ["GBP"]);
}

/// Each locale, with its marks for thousands and for decimals.
const LOCALES: [(&str, &str, &str); 6] = [
    ("en-US", ",", "."),
    ("en-GB", ",", "."),
    ("de-DE", ".", ","),
    ("fr-FR", "\u{202f}", ","),
    ("de-CH", "’", "."),
    ("en-IN", ",", "."),
];

fn written(amount: Decimal, (locale, thousands, point): (&str, &str, &str), is_grouped: bool) -> String {
    let digits = amount.to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let mut text = String::new();
    for (at, digit) in whole.chars().enumerate() {
        let left = whole.len() - at;
        let starts_group = if locale == "en-IN" { left > 1 && left % 2 == 1 } else { left % 3 == 0 };
        text += if is_grouped && at > 0 && starts_group { thousands } else { "" };
        text.push(digit);
    }
    [text.as_str(), if fraction.is_empty() { "" } else { point }, fraction].concat()
}

#[test]
fn no_amount_changes_by_a_cent_between_the_words_the_card_and_the_handler() {
    const CASES: usize = 600;
    let size = (1..10_i64.pow(14), 0..14_u32).prop_map(|(size, cut)| (size / 10_i64.pow(cut)).max(1));
    let cases = (size, select(&["EUR", "JPY", "KWD"][..]), select(&LOCALES[..]), any::<[bool; 2]>());
    let (mut runner, mut exact) = (TestRunner::deterministic(), 0);
    for _ in 0..CASES {
        let (size, code, marks, [is_grouped, is_first]) =
            cases.new_tree(&mut runner).expect("a case").current();
        let (money, locale) = (Money::from_minor_units(size, code).expect("an amount"), marks.0);
        let digits = written(money.amount(), marks, is_grouped);
        let turn = if is_first { format!("pay {code} {digits}") } else { format!("pay {digits} {code}") };
        let (param, value) = (Param::money("amount", ["EUR", "JPY", "KWD"]), Value::from(money));
        assert_eq!(param.read(&param.draft(Some(&value), locale), locale).as_ref(), Ok(&value));
        let read = English.values(&turn, &param, Situation { locale, ..situation() });
        assert!(read.iter().all(|it| *it == value), "{turn} in {locale}");

        let mut chat = Conversation::at(now());
        chat.speak(Language::english(), locale);
        chat.register(done().action("pay", "Pay the bill.").param(param));
        chat.send(&turn);
        if chat.stage() != Some(Stage::Review) {
            assert_eq!(chat.asked(), Some("amount"), "{turn} in {locale}");
            continue;
        }
        let only_digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        assert_eq!(only_digits(chat.last_said()), only_digits(&digits), "{turn} in {locale}");
        assert_eq!(chat.says(&["yes"]).runs()[0].args.get("amount"), Some(&value), "{turn} in {locale}");
        exact += 1;
    }
    assert!(exact * 100 >= CASES * 97, "only {exact} were taken");
}
