//! Lists, groups and searched records, as they are given and changed in words.

use avatar_actions_core::{Field, Param, ParamType, Stage, testing::Conversation};
use serde_json::{Value, json};

use crate::{
    bank_app::{bank, shop},
    kit::{Talk, check_dialogue, check_readings, done, now},
};

/// The texts and numbers in a value, in the order of their keys.
fn flat(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(flat).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields.values().map(flat).collect::<Vec<_>>().join(" "),
        value => value.to_string().replace('"', ""),
    }
}

fn check_changes(before: impl Fn() -> Conversation, param: &str, table: &str) {
    check_readings(table, |turn| Some(flat(&before().says(&[turn]).held(param)?).into()));
}

fn invoice() -> Conversation {
    let request =
        "invoice Birch for 3 hours of consulting at 80 euros and 1 licence at 200 euros, due Friday";
    bank().says(&[request, "12 Mill Lane", "York", "YO1 7HH"])
}

#[test]
fn a_list_of_choices_is_edited_item_by_item() {
    check_changes(
        || shop().says(&["a pizza with ham and olives"]),
        "toppings",
        "no olives => ham
         I don't want olives => ham
         take the ham off => olives
         add mushrooms => ham, olives, mushrooms
         onion too => ham, olives, onion
         yes, just ham => ham
         swap ham for onion => olives, onion
         swap ham for tuna => ham, olives
         no, ham and onion => ham, onion
         no olives or ham => ?",
    );
}

#[test]
fn a_list_of_texts_is_parted_at_its_commas() {
    let tagged = || shop().says(&["tag a photo", "beach, summer holiday and Rome"]);
    check_changes(
        tagged,
        "tags",
        "remove beach => summer holiday, Rome\nadd dusk => beach, summer holiday, Rome, dusk",
    );
}

#[test]
fn an_item_that_is_not_understood_is_named() {
    check_dialogue(
        shop(),
        "> a pizza with ham and kryptonite
         “kryptonite” | Ham
         > add onion and pineapple
         “pineapple” | Onion",
    );
    check_dialogue(shop(), "> order 2 desks and 3 sofas\n “3 sofas” | Desk");
}

#[test]
fn rows_are_changed_by_what_they_are_of() {
    check_changes(
        || shop().says(&["order 2 desks and eight chairs"]),
        "lines",
        "make it 6 chairs => desk 2, chair 6
         no desks => chair 8
         add 3 lamps => desk 2, chair 8, lamp 3
         2 more chairs => desk 2, chair 10
         remove 2 chairs => desk 2, chair 6
         swap the desks for lamps => lamp 2, chair 8
         lamps instead of desks => chair 8, lamp
         make it 200 chairs => desk 2, chair",
    );
}

#[test]
fn rows_of_text_have_a_count_and_a_price() {
    check_changes(
        invoice,
        "lines",
        "remove the second line => hours of consulting 80.00 EUR 3
         change line 2 to 150 euros => hours of consulting 80.00 EUR 3, licence 150.00 EUR 1
         change line 2 to 1.250 euros => hours of consulting 80.00 EUR 3, licence 1
         no consulting, add a line: 4 photos at 20 => licence 200.00 EUR 1, photos 20.00 EUR 4",
    );
}

#[test]
fn the_fields_that_a_row_lacks_are_asked_for() {
    check_dialogue(
        bank().says(&["write an invoice", "Birch"]),
        "> consulting
         Line 1: What's the quantity?
         > 3
         Line 1: What's the price?
         > 80 dollars
         It must be in EUR | Line 1: What's the price?
         > 80
         Address: What's the street?",
    );
}

#[test]
fn a_groups_fields_are_changed_one_at_a_time() {
    assert_eq!(invoice().stage(), Some(Stage::Review));
    check_changes(
        invoice,
        "address",
        "change the city to Leeds => Leeds YO1 7HH 12 Mill Lane
         postcode LS1 4AB => York LS1 4AB 12 Mill Lane
         the city is wrong => YO1 7HH 12 Mill Lane
         the address is wrong => ?",
    );
}

#[test]
fn a_payment_in_one_sentence_asks_only_which_payee() {
    let chat = check_dialogue(
        bank(),
        "> pay Acme 1,250.50 euros on Friday, reference INV-204
         Which payee do you mean
         > the GmbH
         Acme GmbH
         > yes
         Done.",
    );
    let amount = json!({ "amount": "1250.50", "currency": "EUR" });
    let args = json!({ "payee": "p1", "amount": amount, "from": "current", "date": "2026-06-05", "reference": "INV-204" });
    assert_eq!(Value::from(chat.runs()[0].args.clone()), args);
}

#[test]
fn a_record_on_offer_is_picked_only_if_it_alone_fits() {
    check_changes(
        || bank().says(&["pay Acme 50"]),
        "payee",
        "the second one => p2
         logistics, and make it 60 => p2
         ending 3005 => p2
         Acme GmbH, DE89 3704 3000 => p1
         no, I meant Birch => p3
         Acme => ?
         either => ?
         not the GmbH => ?
         p1 => ?",
    );
}

#[test]
fn a_record_is_searched_for_again_only_when_another_is_named() {
    check_changes(
        || bank().says(&["pay Acme 50", "the GmbH"]),
        "payee",
        "no, pay Birch instead => p3
         change the payee to Birch => p3
         pay Acme 60 instead => p1
         change the reference to Rent => p1
         from savings => p1
         no, the other Acme => ?",
    );
}

#[test]
fn a_default_is_changed_like_any_detail() {
    assert_eq!(bank().says(&["pay Cedar 50", "from savings"]).held("from"), Some("savings".into()));
}

#[test]
fn an_optional_record_can_be_skipped() {
    let mut chat = Conversation::at(now());
    let find = |_| async { Ok([("1", "Ann Lee"), ("2", "Ann Roy")]) };
    let owner = Param::new("owner", ParamType::String).optional();
    chat.register(
        done().action("open_ticket", "Open a ticket.").param(owner).search(Field::new("owner"), find),
    );
    let chat = chat.says(&["open a ticket for Ann", "skip"]);
    assert_eq!((chat.reports()[0].args.text("owner"), chat.stage()), (Some("Ann"), Some(Stage::Review)));
    assert_eq!(chat.held("owner"), None);
}
