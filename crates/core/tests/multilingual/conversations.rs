use avatar_actions_core::{
    ActionDefinition, ActionError, Args, Check, DateTime, Field, Language, Param, ParamType, Stage,
    testing::{Conversation, StandIn},
};
use serde_json::json;

use crate::{
    app, booking, in_review,
    kit::{Talk, check_dialogue, done, now},
};

fn german() -> Conversation {
    app("de-DE", [booking("Demo buchen")])
}

async fn payees(words: String) -> Result<Vec<(&'static str, &'static str)>, ActionError> {
    let all = [("1", "Acme GmbH"), ("2", "Acme Logistik"), ("3", "Birke KG")];
    Ok(all.into_iter().filter(|(_, name)| name.contains(&words)).collect())
}

fn bank() -> Conversation {
    let pay = (done().action("pay", "Pay a payee.").title("Geld überweisen"))
        .search(Field::new("payee"), payees)
        .param(Param::money("amount", ["EUR"]).label("Betrag"))
        .param(Param::new("reference", ParamType::String).label("Verwendungszweck").optional());
    let card =
        Param::choice("card", ["debit", "credit"]).labels(["Girokarte", "Kreditkarte Gold"]).label("Karte");
    app("de-DE", [pay, done().action("freeze", "Freeze a card.").title("Karte sperren").param(card)])
}

#[test]
fn details_come_in_pieces_and_are_corrected() {
    let chat = check_dialogue(
        german(),
        "> Hallo
         Guten Tag!
         > Ich möchte gern eine Demo am Donnerstag buchen
         Um wie viel Uhr am
         > um halb drei
         Name
         > Nein, lieber Freitag
         Name
         > Jürgen Müller, jm@example.org
         Name: Jürgen Müller. E-Mail: jm@example.org. Soll ich
         > Ja, aber um 15 Uhr
         3:00 PM
         > Die E-Mail ist falsch
         E-Mail
         > juergen@example.org
         Soll ich das so ausführen?
         > Ja, bitte buchen
         Done.",
    );
    assert_eq!(
        chat.ran(),
        ["book_demo(email=juergen@example.org, name=Jürgen Müller, slot=2026-06-05T15:00:00)"]
    );
}

#[test]
fn one_turn_can_give_every_detail() {
    let turn = "Demo buchen: morgen um 10, ich heiße Ada Lovelace und meine E-Mail ist ada@example.com";
    let chat = german().says(&[turn, "ja"]);
    assert_eq!(chat.ran(), ["book_demo(email=ada@example.com, name=Ada Lovelace, slot=2026-06-03T10:00:00)"]);
}

#[test]
fn only_a_clear_cue_replaces_a_name() {
    let name_after = |locale, turn| in_review(app(locale, [booking("Demo")])).says(&[turn]).held("name");
    for (locale, turn) in [("fr", "oui si c'est gratuit"), ("de", "ich bin Kunde"), ("es", "soy nuevo")] {
        assert_eq!(name_after(locale, turn), Some(json!("Ada")), "{turn}");
    }
    assert_eq!(name_after("de", "nein, ich heiße Eva"), Some(json!("Eva")));
}

#[test]
fn values_alone_start_the_only_action_that_takes_them() {
    assert_eq!(german().says(&["Donnerstag um 14 Uhr"]).held("slot"), Some(json!("2026-06-04T14:00:00")));
}

#[test]
fn a_refusal_a_question_a_remark_or_another_deed_starts_nothing() {
    for turn in [
        "Ich möchte keine Demo buchen",
        "Was kostet eine Demo?",
        "Die Demo war schlecht",
        "Ich möchte meine Demo absagen",
        "Demo auf Freitag verschieben",
        "Ich möchte einen Flug buchen",
    ] {
        let chat = german().says(&[turn]);
        assert!(chat.flow().is_none() && chat.said().len() == 1, "{turn}: {chat:?}");
    }
}

#[test]
fn what_is_unclear_or_unused_is_quoted_and_the_card_is_pointed_to() {
    check_dialogue(
        german(),
        "> Demo buchen, jeden Freitag um 10
         „jeden Freitag um 10“ kann ich hier nicht als genauen Wert übernehmen. Sie können auch die Karte verwenden. | Termin
         > Freitag um 10 im großen Saal
         „großen Saal“ habe ich nicht verwendet. | Name
         > Was soll das?
         Sie können auch die Karte verwenden. | Name",
    );
}

#[test]
fn a_time_that_a_check_offers_is_picked_by_its_hour_or_its_place() {
    let at = |text: &str| text.parse::<DateTime>().unwrap();
    let check = move |slot: DateTime, _| async move {
        let open = [at("2026-06-04T13:30:00"), at("2026-06-04T14:30:00")];
        Ok(if open.contains(&slot) { Check::pass() } else { Check::refuse("vergeben").suggest(open) })
    };
    for pick in ["14:30", "dann um halb drei", "den zweiten bitte"] {
        let action: ActionDefinition = booking("Demo buchen").check(Field::new("slot"), check);
        let chat = app("de-DE", [action]).says(&["Donnerstag um 14 Uhr", pick]);
        assert_eq!(chat.held("slot"), Some(json!("2026-06-04T14:30:00")), "{pick}");
    }
}

#[test]
fn a_payment_finds_its_payee_refuses_another_currency_and_takes_only_a_firm_yes() {
    let chat = check_dialogue(
        bank(),
        "> Überweise 40 Euro an Acme
         Acme GmbH oder Acme Logistik
         > die GmbH
         Acme GmbH. Betrag: 40.00 EUR.
         > Nein, 60 Pfund
         Ich rechne nicht um. | Betrag
         > 60
         60.00 EUR
         > Verwendungszweck: Miete Juni 2026
         Verwendungszweck: Miete Juni 2026.
         > ok
         Sagen Sie nur „Ja“
         > Ja
         Done.",
    );
    assert_eq!(
        chat.ran(),
        [r#"pay(amount={"amount":"60.00","currency":"EUR"}, payee=1, reference=Miete Juni 2026)"#]
    );
}

#[test]
fn a_second_request_waits_and_can_be_dropped() {
    let chat = bank().says(&["Überweise 40 Euro an Birke und sperre meine Karte"]);
    assert_eq!((chat.place(), chat.waiting().len()), (("pay", Stage::Review), 1), "{chat:?}");
    let chat = chat.says(&["Vergiss die Karte"]);
    assert_eq!((chat.place(), chat.waiting().len()), (("pay", Stage::Review), 0), "{chat:?}");
    let chat = chat.says(&["Ja, und Karte sperren"]);
    assert_eq!((chat.runs().len(), chat.waiting().len()), (0, 1), "{chat:?}");
    let chat = chat.says(&["ja", "Gold", "ja"]);
    assert_eq!(chat.ran()[1], "freeze(card=credit)");
}

#[test]
fn groups_lists_and_flags_are_asked_for_and_a_label_tells_two_dates_apart() {
    let text = |name| Param::new(name, ParamType::String);
    let trip = (done().action("trip", "Book a trip.").title("Réserver un voyage"))
        .param(Param::new("out", ParamType::Date).label("Aller"))
        .param(Param::new("back", ParamType::Date).label("Retour"))
        .param(Param::group("address", [text("street"), text("city")]))
        .param(Param::list("meals", Param::choice("meal", ["midi", "soir"])))
        .param(Param::new("insurance", ParamType::Boolean).label("Assurance"));
    let chat = app("fr-FR", [trip]).says(&[
        "Réserver un voyage, retour le 20 juin, aller le 12 juin",
        "8 rue du 14 Juillet",
        "Lyon",
        "midi et soir",
        "non",
        "finalement avec assurance",
        "oui",
    ]);
    let wanted = json!({
        "out": "2026-06-12", "back": "2026-06-20", "meals": ["midi", "soir"], "insurance": true,
        "address": { "street": "8 rue du 14 Juillet", "city": "Lyon" },
    });
    assert_eq!(json!(chat.runs().first().map(|run| &run.args)), wanted, "{chat:?}");
}

#[test]
fn a_choice_that_has_no_alternative_is_read_back_without_a_question() {
    let cancel =
        done().action("cancel", "Cancel.").title("Boeking afzeggen").param(Param::choice("booking", ["B-1"]));
    assert_eq!(app("nl-NL", [cancel]).says(&["Ik wil mijn boeking afzeggen"]).place().1, Stage::Review);
}

#[test]
fn a_failed_action_is_tried_again_only_after_a_new_read_back() {
    let failing = StandIn::new().fails(ActionError::new("kaputt")).replacing(booking("Demo buchen"));
    let chat = in_review(app("de-DE", [failing])).says(&["ja", "nochmal bitte"]);
    assert_eq!((chat.place().1, chat.runs().len()), (Stage::Review, 1));
}

#[test]
fn a_record_is_found_again_for_a_second_try() {
    let failing = StandIn::new().fails(ActionError::new("kaputt")).action("remind", "Remind a payee.");
    let remind = failing.title("Mahnung senden").search(Field::new("payee"), payees);
    let chat = app("de-DE", [remind]).says(&["Mahnung an Birke senden", "ja", "nochmal bitte"]);
    assert_eq!((chat.place().1, chat.held("payee")), (Stage::Review, Some(json!("3"))), "{chat:?}");
}

#[test]
fn an_action_that_cancels_takes_its_own_verb_but_not_the_word_for_backing_out() {
    let reviewed = || {
        let mut chat = app("es-ES", [done().action("cancel_order", "Cancel.").title("Anular el pedido")]);
        chat.input("cancel_order", Args::new());
        chat
    };
    assert_eq!(reviewed().says(&["sí, anular"]).runs().len(), 1);
    assert_eq!(reviewed().says(&["cancelar"]).place().1, Stage::Review);
    assert_eq!(reviewed().says(&["no, cancelar"]).place().1, Stage::Cancelled);
}

#[test]
fn a_language_with_listed_phrases_is_not_read_though_its_reader_is_linked() {
    let mut chat = Conversation::at(now());
    chat.speak(Language::german(), "de-DE");
    chat.register(booking("Demo buchen"));
    let chat = in_review(chat).says(&["Ja, bitte buchen"]);
    assert!(chat.runs().is_empty());
    assert_eq!(chat.says(&["ja genau"]).runs().len(), 1);
}

#[test]
fn a_conversation_goes_on_in_another_language() {
    let mut chat = german().says(&["Demo buchen morgen um 10"]);
    chat.speak(Language::english(), "en-GB");
    let mut chat = chat.says(&["my name is Ada Lovelace"]);
    chat.speak(Language::fr(), "fr-FR");
    let chat = chat.says(&["c'est ada@example.com", "oui"]);
    assert_eq!(chat.ran(), ["book_demo(email=ada@example.com, name=Ada Lovelace, slot=2026-06-03T10:00:00)"]);
}
