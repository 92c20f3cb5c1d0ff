//! The same reader checks a model's details, and decides on the yes.

use avatar_actions_core::{
    Param, ParamType,
    testing::{Conversation, ModelAnswer},
};
use serde_json::{Value, json};

use crate::{
    booking, in_review,
    kit::{Talk, done, now},
    speaking,
};

/// What is held once a model has proposed `value` after `turn`.
fn grounded(param: Param, turn: &str, value: Value) -> Option<Value> {
    let name = param.name.clone();
    let mut chat =
        speaking(Conversation::at(now()).with_model(), "de-DE", [done().action("act", "Act.").param(param)]);
    chat.script(ModelAnswer::new().calls("act", json!({ &name: value })));
    chat.says(&[turn]).held(&name)
}

#[test]
fn a_models_date_needs_the_users_words_and_gives_way_to_them() {
    let slot = |turn| grounded(Param::new("slot", ParamType::DateTime), turn, json!("2026-06-11T15:00:00"));
    assert_eq!(slot("Ich möchte einen Termin"), None);
    assert_eq!(slot("Bitte am Donnerstag um 14 Uhr für 3 Personen"), Some(json!("2026-06-04T14:00:00")));
    assert_eq!(
        slot("Am Donnerstag in der übernächsten Woche, nachmittags"),
        Some(json!("2026-06-11T15:00:00"))
    );
}

#[test]
fn a_models_amount_must_be_the_one_that_was_said() {
    let euros = json!({ "amount": "1250.00", "currency": "EUR" });
    let amount = |turn| grounded(Param::money("amount", ["EUR", "GBP"]), turn, euros.clone());
    for turn in ["Zahle ihm schnell 1.250 Euro zurück", "Zahle tausendzweihundertfünfzig"] {
        assert_eq!(amount(turn), Some(euros.clone()), "{turn}");
    }
    for turn in ["Zahle 1.250 Pfund", "Zahle 1,25 Euro", "Zahle in Pfund, und zwar 1250", "Zahle die Miete"] {
        assert_eq!(amount(turn), None, "{turn}");
    }
}

#[test]
fn a_models_length_name_or_address_must_have_been_said() {
    let cases = [
        (ParamType::Duration, json!(7200), "für zwei Stunden", "für zwei Tage"),
        (ParamType::String, json!("Jürgen Müller"), "ich bin jürgen müller.", "ich bin Jürgen"),
        (ParamType::Email, json!("jm@example.org"), "an (jm@example.org).", "an xjm@example.org"),
        (ParamType::Phone, json!("0301234567"), "unter 030 / 123 45 67", "unter 030 123 45 68"),
    ];
    for (kind, value, said, not_said) in cases {
        let held = |turn| grounded(Param::new("detail", kind), turn, value.clone());
        assert_eq!((held(said), held(not_said)), (Some(value.clone()), None), "{said}");
    }
}

#[test]
fn a_model_cannot_make_a_yes_of_a_condition() {
    let mut chat =
        in_review(speaking(Conversation::at(now()).with_model(), "es-ES", [booking("Reservar una demo")]));
    chat.script(ModelAnswer::new().calls("confirm_action", json!({})));
    let chat = chat.says(&["si es gratis"]);
    assert!(chat.runs().is_empty());
    assert_eq!(chat.says(&["Sí, adelante"]).runs().len(), 1);
}
