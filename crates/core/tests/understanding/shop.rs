//! A shop with a basket, a checkout and returns.

use avatar_actions_core::{Param, ParamType, Stage, testing::Conversation};
use serde_json::json;

use crate::kit::{Talk, done, now};

fn shop() -> Conversation {
    let product = Param::choice("product", ["mug", "lamp"]).labels(["Coffee mug", "Desk lamp"]);
    let quantity = Param::new("quantity", ParamType::Number).range(1..=99).optional();
    let reason = Param::choice("reason", ["damaged", "changed_my_mind"]);
    let mut chat = Conversation::at(now());
    chat.register_all([
        done()
            .action("remove_from_basket", "Remove a product from the basket.")
            .param(product)
            .param(quantity),
        done().action("return_order", "Return an order.").param(reason),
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
