//! A shop with a basket, a checkout and returns.

use avatar_actions_core::{Param, ParamType, Stage, testing::Conversation};
use serde_json::json;

use crate::kit::{Talk, done, now};

fn shop() -> Conversation {
    let product = Param::choice("product", ["mug", "lamp"]).labels(["Coffee mug", "Desk lamp"]);
    let quantity = Param::new("quantity", ParamType::Number).range(1..=99).optional();
    let reason = Param::choice("reason", ["damaged", "changed_my_mind"]);
    let text = |name| Param::new(name, ParamType::String);
    let address = [text("street"), text("city"), text("postcode").autocomplete("postal-code")];
    let mut chat = Conversation::at(now());
    chat.register_all([
        done()
            .action("remove_from_basket", "Remove a product from the basket.")
            .param(product)
            .param(quantity),
        done().action("return_order", "Return an order.").param(reason),
        (done().action("check_out", "Order what is in the basket."))
            .examples(["place my order"])
            .param(Param::group("address", address)),
    ]);
    chat
}

#[test]
fn a_number_before_a_choice_counts_it() {
    for (turn, count) in [("remove one mug", 1), ("remove 2 coffee mugs", 2), ("remove three lamps", 3)] {
        assert_eq!(shop().says(&[turn]).held("quantity"), Some(json!(count)), "{turn}");
    }
    assert_eq!(shop().says(&["remove the mug"]).held("quantity"), None);
}

#[test]
fn a_choice_on_offer_is_taken_though_its_words_could_back_out() {
    assert_eq!(
        shop().says(&["return my order", "Changed my mind"]).held("reason"),
        Some(json!("changed_my_mind"))
    );
    assert_eq!(shop().says(&["return my order", "never mind"]).place().1, Stage::Cancelled);
}

#[test]
fn cancel_backs_out_of_a_removal() {
    assert_eq!(shop().says(&["remove the lamp", "cancel"]).place().1, Stage::Cancelled);
}

#[test]
fn details_that_another_request_displaces_are_not_dropped_in_silence() {
    let chat = shop().says(&["remove the lamp", "I want to return an order"]);
    assert!(chat.said().iter().any(|line| line.contains("I've dropped “Remove from basket”")), "{chat:?}");
    assert!(chat.last_said().starts_with("Which reason"), "{chat:?}");
}

#[test]
fn a_request_in_the_apps_own_words_is_heard_in_the_middle_of_another() {
    for before in
        [&["remove the lamp"][..], &["check out"], &["check out", "12 Mill Lane", "York", "YO1 7HH"]]
    {
        for turn in ["return my order", "Please return the order, it is damaged"] {
            let chat = shop().says(before).says(&[turn]);
            assert_eq!(chat.flow().map(|flow| flow.name.as_str()), Some("return_order"), "{chat:?}");
        }
    }
    let chat = shop().says(&["remove the lamp", "don't return my order"]);
    assert_eq!(chat.flow().map(|flow| flow.name.as_str()), Some("remove_from_basket"), "{chat:?}");
}

#[test]
fn a_request_that_is_said_again_is_no_answer() {
    for turn in ["check out", "Check out please", "place my order"] {
        let chat = shop().says(&["check out", "12 Mill Lane", turn]);
        assert_eq!(chat.held("address"), Some(json!({ "street": "12 Mill Lane" })), "{chat:?}");
        assert!(chat.last_said().ends_with("What's the city?"), "{chat:?}");
    }
}

#[test]
fn words_that_may_correct_the_last_text_are_not_taken_for_the_next() {
    for turn in ["actually 14 Mill Lane", "I meant 14 Mill Lane", "use 14 Mill Lane instead"] {
        let chat = shop().says(&["check out", "12 Mill Lane", turn]);
        assert_eq!(chat.held("address"), Some(json!({ "street": "12 Mill Lane" })), "{chat:?}");
    }
    let chat = shop().says(&["check out", "actually 14 Mill Lane"]);
    assert_eq!(chat.held("address"), Some(json!({ "street": "14 Mill Lane" })), "{chat:?}");
    let chat = shop().says(&["check out", "12 Mill Lane", "York", "actually the city is Leeds"]);
    assert_eq!(chat.held("address"), Some(json!({ "street": "12 Mill Lane", "city": "Leeds" })), "{chat:?}");
}

#[test]
fn a_postcode_has_a_digit() {
    let answering = |turn| shop().says(&["check out", "12 Mill Lane", "York", turn]);
    for turn in ["send it to Berlin", "Yorkshire"] {
        assert_eq!(answering(turn).stage(), Some(Stage::Collecting), "{turn}");
    }
    for turn in ["YO1 7HH", "10115", "1012 AB"] {
        assert_eq!(answering(turn).held("address").map(|it| it["postcode"].clone()), Some(json!(turn)));
    }
}
