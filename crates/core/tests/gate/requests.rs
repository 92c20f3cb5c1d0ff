//! Input whose sender waits to hear how the action ends, as a browser's own agent does.

use avatar_actions_core::{
    Stage,
    client::Input,
    testing::{Conversation, StandIn, world::World},
};

use crate::support::*;

fn request(chat: &mut Conversation, number: u64, name: &str, details: Value) -> bool {
    chat.world().act(Input::Details { name: Some(name.into()), args: args(details), request: Some(number) })
}

fn requested() -> Conversation {
    let mut chat = remote();
    chat.register_all([StandIn::new().answers(json!({ "id": 7 })).replacing(booking()), trial()]);
    request(&mut chat, 1, "book_demo", details());
    chat
}

fn settled(chat: &mut Conversation) -> Vec<(u64, Stage)> {
    chat.world().settled.iter().map(|settled| (settled.request, settled.stage)).collect()
}

#[test]
fn a_request_waits_for_the_users_yes_and_gets_the_final_args_and_data() {
    let mut chat = requested();
    chat.send("make it 3pm");
    assert!(chat.runs().is_empty() && settled(&mut chat).is_empty());
    chat.confirm();
    let [answer] = &chat.world().settled[..] else { panic!() };
    assert_eq!((answer.args.text("slot"), &answer.data), (Some(LATER), &Some(json!({ "id": 7 }))));
}

#[test]
fn a_request_is_settled_however_its_action_ends() {
    let mut chat = requested();
    request(&mut chat, 2, "start_trial", json!({}));
    chat.cancel();
    request(&mut chat, 3, "start_trial", json!({}));
    chat.wait(seconds(120));
    assert_eq!(settled(&mut chat), [(1, Stage::Expired), (2, Stage::Cancelled), (3, Stage::Expired)]);
}

#[test]
fn an_action_is_cancelled_when_its_last_request_is_withdrawn() {
    let mut chat = requested();
    request(&mut chat, 2, "book_demo", details());
    chat.world().act(Input::Withdraw(1));
    assert_eq!(chat.stage(), Some(Stage::Review));
    chat.world().act(Input::Withdraw(2));
    assert_eq!(chat.stage(), Some(Stage::Cancelled));
    assert_eq!(settled(&mut chat), [(1, Stage::Cancelled), (2, Stage::Cancelled)]);
}

#[test]
fn an_ending_that_was_missed_is_sent_on_resume() {
    let mut chat = requested();
    chat.world().is_silent = true;
    chat.world().now.0 += 120_000;
    chat.world().settle();
    chat.world().is_silent = false;
    chat.world().cut();
    chat.wait(seconds(1));
    assert_eq!(settled(&mut chat), [(1, Stage::Expired)]);
}

#[test]
fn a_request_that_went_into_a_dead_connection_is_settled() {
    let mut chat = requested();
    chat.world().is_silent = true;
    request(&mut chat, 2, "start_trial", json!({}));
    chat.world().is_silent = false;
    chat.world().cut();
    chat.wait(seconds(1));
    assert!(matches!(settled(&mut chat)[..], [(2, _)]));
}

#[test]
fn when_the_session_goes_a_request_hears_whether_its_action_may_have_run() {
    for end in [World::restart, |world: &mut World| _ = world.act(Input::Reset)] {
        let mut chat = requested();
        end(chat.world());
        chat.wait(seconds(1));
        let [answer] = &chat.world().settled[..] else { panic!() };
        assert!(answer.outcome.as_ref().is_some_and(|outcome| !outcome.ok && outcome.uncertain));
    }
}

#[test]
fn thirty_two_requests_may_wait() {
    let mut chat = requested();
    assert!((2..=32).all(|number| request(&mut chat, number, "book_demo", details())));
    assert!(!request(&mut chat, 33, "book_demo", details()));
    chat.confirm();
    assert_eq!((settled(&mut chat).len(), chat.runs().len()), (32, 1));
}
