//! Money, periods, durations, lists and groups, and the details that an app fills in.

use avatar_actions_core::{
    ActionDefinition, Consent, Decimal, Field, Language, Param, ParamType, Stage,
    client::Input,
    testing::{Conversation, StandIn},
    wire::{Grants, SessionMessage, Welcome},
};

use crate::support::*;

fn with(param: Param) -> ActionDefinition {
    StandIn::new().action("save", "Save it.").param(param)
}

fn money() -> Param {
    Param::money("it", ["EUR", "JPY", "KWD"])
}

fn address() -> Param {
    let text = |name| Param::new(name, ParamType::String);
    Param::group("address", [text("street"), text("flat").optional(), text("city")])
}

fn lines() -> Param {
    let fields = [
        Param::choice("product", ["desk", "chair"]),
        Param::new("quantity", ParamType::Number).range(1..=99),
    ];
    Param::list("lines", Param::group("line", fields))
}

fn cause(param: &Param, value: Value) -> String {
    param.vet(&value).map_or_else(|problem| problem.phrase.code, |clean| format!("taken as {clean}"))
}

#[test]
fn an_amount_gets_the_decimals_of_its_currency_and_by_default_the_first_one() {
    for (given, amount, currency) in [
        (json!({ "amount": "1250.5" }), "1250.50", "EUR"),
        (json!({ "amount": 19.99, "currency": "eur" }), "19.99", "EUR"),
        (json!({ "amount": "500.000", "currency": "JPY" }), "500", "JPY"),
        (json!({ "amount": "1.005", "currency": "KWD" }), "1.005", "KWD"),
        (json!({ "amount": "9999999999999.99" }), "9999999999999.99", "EUR"),
    ] {
        assert_eq!(money().accept(&given), Some(json!({ "amount": amount, "currency": currency })));
    }
}

#[test]
fn an_amount_that_does_not_fit_is_refused_with_its_cause() {
    let bounded = money().min(Decimal::new(50, 2)).max(5000);
    for (param, value, code) in [
        (money(), json!({ "amount": "5", "currency": "USD" }), "problem.currency"),
        (money(), json!({ "amount": "10.005" }), "problem.fraction"),
        (money(), json!({ "amount": 0.1 + 0.2 }), "problem.fraction"),
        (money(), json!({ "amount": "0.5", "currency": "JPY" }), "problem.fraction"),
        (money(), json!({ "amount": "0" }), "problem.positive"),
        (money(), json!({ "amount": "-50" }), "problem.positive"),
        (money(), json!({ "amount": "9".repeat(28) }), "problem.amount"),
        (money(), json!(50), "problem.amount"),
        (bounded.clone(), json!({ "amount": "0.49" }), "problem.min"),
        (bounded, json!({ "amount": "5000.01" }), "problem.max"),
    ] {
        assert_eq!(cause(&param, value), code);
    }
    assert!(money().min(-10).accept(&json!({ "amount": "-10" })).is_some());
}

#[test]
fn a_typed_amount_may_have_its_own_currency_and_no_other() {
    let typed = |text: &str, locale| money().read(&json!({ "amount": text, "currency": "EUR" }), locale).ok();
    for (text, locale) in
        [("1,250.50", "en"), ("€1250.5", "en"), ("1.250,50 eur", "de"), ("1\u{202f}250,50 €", "fr")]
    {
        assert_eq!(typed(text, locale), Some(json!({ "amount": "1250.50", "currency": "EUR" })), "{text}");
    }
    for (text, locale) in [("$12", "en"), ("12 GBP", "en"), ("1.250", "en"), ("1,250", "de"), ("1e3", "en")] {
        assert_eq!(typed(text, locale), None, "{text}");
    }
}

#[test]
fn a_number_keeps_to_decimal_bounds() {
    let rate = Param::new("it", ParamType::Number).min(Decimal::new(1, 1)).max(Decimal::new(25, 1));
    assert_eq!(
        [0.09, 0.1, 2.5, 2.51].map(|it| rate.accept(&json!(it)).is_some()),
        [false, true, true, false]
    );
}

#[test]
fn money_at_any_depth_needs_a_firm_yes() {
    let mut chat = app([with(Param::list("it", Param::group("line", [money()])))]);
    chat.input("save", args(json!({ "it": [{ "it": { "amount": "5" } }] })));
    assert_eq!(chat.flow().unwrap().consent, Consent::Plain);
    chat.send("ok");
    assert!(chat.runs().is_empty());
    chat.send("yes");
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn each_type_is_read_back_in_full() {
    let (period, length) = (Param::new("it", ParamType::DateRange), Param::new("it", ParamType::Duration));
    for (param, value, words) in [
        (
            period.clone(),
            json!({ "start": "2026-06-10", "end": "2026-06-14" }),
            "Wednesday, June 10, 2026 to Sunday, June 14, 2026",
        ),
        (period, json!({ "start": "2026-06-10", "end": "2026-06-10" }), "Wednesday, June 10, 2026"),
        (length.clone(), json!(5400), "1 hour 30 minutes"),
        (length, json!(172_801), "2 days 1 second"),
        (
            Param::list("it", Param::choice("topping", ["ham", "olives", "onion"])),
            json!(["ham", "onion", "ham"]),
            "Ham and Onion",
        ),
        (
            lines(),
            json!([{ "product": "desk", "quantity": 2 }, { "product": "chair", "quantity": 8 }]),
            "Product Desk, Quantity 2 and Product Chair, Quantity 8",
        ),
    ] {
        let mut chat = app([with(param.clone().label("It"))]);
        chat.input("save", args(json!({ &param.name: value })));
        assert_eq!(chat.last_said(), format!("Save. It: {words}. Shall I go ahead?"));
    }
}

#[test]
fn a_period_a_duration_or_a_list_that_does_not_fit_is_refused() {
    let (period, length) = (Param::new("it", ParamType::DateRange), Param::new("it", ParamType::Duration));
    let row = json!({ "product": "desk", "quantity": 1 });
    assert_eq!(cause(&period, json!({ "start": "2026-06-14", "end": "2026-06-10" })), "problem.order");
    assert_eq!(cause(&length, json!(1.5)), "problem.duration");
    assert_eq!(cause(&length, json!(0)), "problem.positive");
    assert_eq!(cause(&lines(), json!([])), "problem.empty");
    assert_eq!(cause(&lines(), json!(vec![row.clone(); 51])), "problem.count");
    assert_eq!(cause(&lines(), json!([{ "colour": "red" }])), "problem.refused");
    assert_eq!(lines().vet(&json!([row, { "quantity": 0 }])).unwrap_err().at, "/1/quantity");
}

#[test]
fn a_group_is_asked_for_field_by_field_and_never_runs_in_part() {
    let mut chat = app([with(address())]);
    chat.input("save", args(json!({})));
    assert_eq!(chat.last_said(), "Address: What's the street?");
    chat.input("save", args(json!({ "address": { "street": "5 Mill Lane" } })));
    assert_eq!((chat.last_said(), chat.asked()), ("Address: What's the city?", Some("address")));
    assert!(!chat.confirm());

    chat.input("save", args(json!({ "address": { "city": "Leeds", "flat": "2" } })));
    assert_eq!(chat.last_said(), "Save. Address: Street 5 Mill Lane, Flat 2, City Leeds. Shall I go ahead?");
    chat.input("save", args(json!({ "address": { "street": "1 Quay", "city": "Hull" } })));
    chat.confirm();
    assert_eq!(ran(&chat), [("save", json!({ "address": { "street": "1 Quay", "city": "Hull" } }))]);
}

#[test]
fn a_row_that_lacks_a_field_is_asked_about_by_its_place_with_no_model_call() {
    let mut chat = with_model(app([with(lines())]));
    chat.input(
        "save",
        args(json!({ "lines": [{ "product": "desk", "quantity": 2 }, { "product": "chair" }] })),
    );
    assert_eq!(chat.last_said(), "Line 2: What's the quantity?");
    chat.send("8");
    assert_eq!((chat.stage(), chat.asks()), (Some(Stage::Review), 0));
    assert_eq!(chat.detail("lines").unwrap()[1], json!({ "product": "chair", "quantity": 8 }));
}

#[test]
fn the_review_marks_only_the_row_that_changed() {
    let row = |product, quantity| json!({ "product": product, "quantity": quantity });
    let mut chat = app([with(lines())]);
    chat.input("save", args(json!({ "lines": [row("desk", 1), row("desk", 2), row("chair", 8)] })));
    chat.input("save", args(json!({ "lines": [row("desk", 2), row("chair", 6)] })));
    assert_eq!(chat.flow().unwrap().changed_rows["lines"], [1]);
}

#[test]
fn a_field_that_a_model_invents_is_asked_for_and_the_others_are_kept() {
    let mut chat = with_model(app([with(address())]));
    chat.send("Save 5 Mill Lane");
    chat.answer([call("save", json!({ "address": { "street": "5 Mill Lane", "city": "Springfield" } }))]);
    assert_eq!(chat.detail("address"), Some(&json!({ "street": "5 Mill Lane" })));
    assert_eq!(chat.last_said(), "Address: What's the city?");
}

#[test]
fn a_models_quoted_numbers_are_read_at_any_depth() {
    let mut chat = with_model(app([with(lines())]));
    chat.send("Save two desks");
    chat.answer([call("save", json!({ "lines": [{ "product": "Desk", "quantity": "2" }] }))]);
    assert_eq!(chat.detail("lines"), Some(&json!([{ "product": "desk", "quantity": 2 }])));
}

#[test]
fn a_declaration_that_cannot_be_served_is_refused_with_the_cause() {
    let deep = (0..4).fold(money(), |inner, _| Param::group("it", [inner]));
    for (param, why) in [
        (Param::new("it", ParamType::Money), "money needs 1 to 20 `currencies`"),
        (Param::money("it", ["EURO"]), "ISO 4217"),
        (Param::list("it", lines()), "a list cannot hold lists"),
        (lines().count(0..=3), "from 1 to 50 items"),
        (money().min(5).max(4), "`min` is above its `max`"),
        (Param::new("it", ParamType::Date).min(5), "only a number, money or a duration"),
        (deep, "3 deep"),
    ] {
        let chat = app([with(param)]);
        assert!(chat.errors().iter().any(|error| error.message.contains(why)), "{why}: {chat:?}");
    }
}

fn from(account: &'static str) -> ActionDefinition {
    with(Param::choice("from", ["main", "savings"])).default(Field::<String>::new("from"), move || account)
}

#[test]
fn a_default_is_read_back_and_can_be_changed() {
    let mut chat = app([from("main")]);
    chat.input("save", args(json!({})));
    assert_eq!(chat.last_said(), "Save. From: Main. Shall I go ahead?");
    chat.send("no, from savings");
    chat.confirm();
    assert_eq!(ran(&chat), [("save", json!({ "from": "savings" }))]);
}

#[test]
fn a_new_default_leaves_the_review_as_it_is_and_serves_the_next_start() {
    let mut chat = Conversation::new();
    let registered = chat.register(from("main"));
    chat.input("save", args(json!({})));
    chat.redefine(registered, from("savings"));
    chat.send("yes");
    chat.input("save", args(json!({})));
    assert_eq!(ran(&chat), [("save", json!({ "from": "main" }))]);
    assert_eq!(chat.detail("from"), Some(&json!("savings")));
}

#[test]
fn a_default_that_does_not_fit_is_an_error() {
    assert!(app([from("piggy bank")]).errors()[0].message.contains("a default does not fit"));
}

#[test]
fn german_words_the_new_types() {
    let mut chat = app([with(Param::new("dauer", ParamType::Duration))]);
    chat.speak(Language::german(), "de-DE");
    chat.input("save", args(json!({ "dauer": 5400 })));
    assert!(chat.last_said().contains("1 Stunde 30 Minuten"), "{chat:?}");
}

#[test]
fn a_session_of_the_first_release_is_given_no_action_that_needs_more() {
    let searched =
        with(Param::new("it", ParamType::String)).search(Field::new("it"), |_| async { Ok([("1", "One")]) });
    let prepared = trial().prepare(|()| async { Ok(avatar_actions_core::Prepared::new(())) });
    for (action, need) in [
        (with(money()), "money"),
        (with(lines()), "list"),
        (with(Param::new("it", ParamType::Number).max(5)), "bounds"),
        (with(Param::new("it", ParamType::Date).past()), "tense"),
        (searched, "search"),
        (prepared, "prepare"),
        (from("main"), "default"),
    ] {
        let mut chat = app([action, tracking()]);
        let grants = Grants { site_actions: true, ..Grants::default() };
        let welcome = Welcome { version: 1, session: "old".into(), grants, ..Welcome::default() };
        chat.world().act(Input::Received(SessionMessage::Welcome(welcome)));
        assert!(
            chat.errors()[0].message.ends_with(&format!("the server is too old for its `{need}`")),
            "{chat:?}"
        );
        let sent = serde_json::to_value(chat.world().to_session.last()).unwrap();
        assert_eq!(sent["declare"]["actions"].as_array().map(Vec::len), Some(1));
    }
}

#[test]
fn an_app_can_have_64_actions_where_the_session_allows_it() {
    let actions = || (0..65).map(|at| StandIn::new().lookup(&format!("look_{at}"), "Look."));
    let mut chat = Conversation::new().with_max_actions(1000);
    chat.register_all(actions());
    chat.input("look_63", args(json!({})));
    assert_eq!((chat.errors().len(), chat.runs().len()), (1, 1), "{chat:?}");

    let mut chat = Conversation::new().with_max_actions(64);
    chat.world().grants.max_actions = 10;
    chat.register_all(actions().take(11));
    chat.input("look_9", args(json!({})));
    assert_eq!(chat.runs().len(), 1);
    assert_eq!(
        chat.errors()[0].message,
        "action `look_10`: the server allows 10 actions: raise its `max_actions`"
    );
}
