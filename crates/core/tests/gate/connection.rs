//! Connecting, losing the connection, and coming back.

use avatar_actions_core::{
    ActionFlow, Connection, ErrorCode, Stage,
    client::{Delivery, Input},
    testing::{Conversation, world::World},
    wire::{ClientMessage, SessionMessage},
};

use crate::support::*;

fn site() -> Conversation {
    let mut chat = remote();
    chat.register_all([slow_booking(&chat, seconds(3)), tracking()]);
    chat
}

fn sent(chat: &mut Conversation, is_meant: fn(&ClientMessage) -> bool) -> usize {
    chat.world().to_session.iter().filter(|message| is_meant(message)).count()
}

fn is_hello(message: &ClientMessage) -> bool {
    matches!(message, ClientMessage::Hello(_))
}

/// Loses what `step` sends, and then the connection.
fn lose(chat: &mut Conversation, step: impl FnOnce(&mut Conversation), end: fn(&mut World)) {
    chat.world().is_silent = true;
    step(chat);
    chat.world().is_silent = false;
    end(chat.world());
    chat.wait(seconds(1));
}

#[test]
fn the_first_use_connects_and_is_not_lost() {
    let mut chat = site();
    chat.world().act(Input::Notify("The cart is open.".into()));
    chat.wait(seconds(60));
    assert_eq!(chat.world().connection, Connection::Idle);
    review(&mut chat);
    assert_eq!(chat.world().connection, Connection::Connected);
}

#[test]
fn an_idle_connection_is_hung_up_and_the_next_message_works() {
    let mut chat = site();
    chat.send("Track order A-1042");
    chat.wait(seconds(599));
    assert_eq!(chat.world().connection, Connection::Connected);
    chat.wait(seconds(16));
    assert_eq!(chat.world().connection, Connection::Idle);
    assert!(matches!(chat.world().to_session.last(), Some(ClientMessage::Bye {})));
    review(&mut chat);
    assert_eq!((chat.runs().len(), codes(&chat)), (1, vec![]));
}

#[test]
fn a_message_at_the_moment_of_idleness_is_answered() {
    let mut chat = site();
    chat.send("hello");
    chat.wait(seconds(599));
    chat.world().now.0 += 1000;
    chat.send("Track order A-1042");
    assert_eq!(chat.last_said(), "It has shipped.");
}

#[test]
fn a_dead_connection_is_noticed_by_the_heartbeat() {
    let mut chat = reviewing(site());
    chat.world().is_silent = true;
    chat.wait(millis(24_999));
    assert_eq!(sent(&mut chat, |message| matches!(message, ClientMessage::Ping {})), 1);
    assert_eq!(chat.world().connection, Connection::Connected);
    chat.wait(millis(1));
    assert_eq!(chat.world().connection, Connection::Reconnecting);
}

#[test]
fn attempts_back_off_and_end_and_the_user_is_told() {
    let mut chat = site();
    chat.world().is_reachable = false;
    chat.send("hello");
    let (start, mut waits) = (chat.world().now, Vec::new());
    while let Some(deadline) = chat.world().client().deadline() {
        waits.push(chat.world().now.millis_until(deadline));
        chat.wait(millis(waits[waits.len() - 1]));
    }
    assert!(waits.len() == 9 && waits[0] < 250 && waits[..6].is_sorted(), "{waits:?}");
    assert!((20_000..40_000).contains(&start.millis_until(chat.world().now)));
    assert_eq!(
        (chat.world().connection, codes(&chat)),
        (Connection::Disconnected, vec![ErrorCode::NotConnected])
    );
    assert!(chat.last_said().starts_with("I can't connect"));

    chat.world().is_reachable = true;
    chat.send("Track order A-1042");
    assert_eq!(chat.said()[1..], ["It has shipped."]);
}

#[test]
fn a_server_that_greets_and_drops_is_backed_off_from() {
    let mut chat = reviewing(site());
    for _ in 0..600 {
        if chat.world().connection == Connection::Connected {
            chat.world().cut();
        }
        chat.wait(millis(100));
    }
    assert_eq!((sent(&mut chat, is_hello), chat.world().connection), (10, Connection::Disconnected));
}

#[test]
fn a_refusal_is_final_unless_it_invites_a_retry() {
    for (retry, connection) in [(false, Connection::Disconnected), (true, Connection::Connected)] {
        let mut chat = reviewing(site());
        chat.world().act(Input::Received(SessionMessage::Refused {
            reason: "no".into(),
            retry,
            notice: None,
        }));
        chat.wait(seconds(1));
        assert_eq!(chat.world().connection, connection);
        assert_eq!(codes(&chat).contains(&ErrorCode::NotConnected), !retry);
    }
}

#[test]
fn the_flows_methods_say_when_there_is_no_connection() {
    let mut chat = reviewing(site());
    chat.world().cut();
    assert!(!chat.confirm() && !chat.cancel() && !chat.input("book_demo", args(details())));
    assert_eq!(codes(&chat), [ErrorCode::NotConnected; 3]);
    chat.wait(seconds(1));
    assert!(chat.runs().is_empty());
}

#[test]
fn a_resumed_review_is_read_back_in_full_and_goes_on() {
    let mut chat = reviewing(site());
    lose(&mut chat, |_| (), World::cut);
    assert_eq!(chat.said(), [READ_BACK, READ_BACK]);
    chat.send("yes");
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn a_lost_confirm_or_yes_is_never_taken_later() {
    let agreements: [fn(&mut Conversation); 2] = [|chat| _ = chat.confirm(), |chat| _ = chat.send("yes")];
    for agree in agreements {
        for (end, stage) in [(World::cut as fn(&mut World), Stage::Review), (World::restart, Stage::Expired)]
        {
            let mut chat = reviewing(site());
            lose(&mut chat, agree, end);
            assert_eq!((chat.runs().len(), chat.stage()), (0, Some(stage)));
        }
    }
}

#[test]
fn a_lost_message_is_sent_again_once() {
    for end in [World::cut, World::restart] {
        let mut chat = site();
        chat.send("hello");
        lose(&mut chat, |chat| _ = chat.send("Track order A-1042"), end);
        lose(&mut chat, |_| (), end);
        assert_eq!(chat.runs().len(), 1);
    }
}

#[test]
fn a_message_that_has_started_a_run_is_not_sent_to_a_new_session() {
    let mut chat = remote();
    chat.register(avatar_actions_core::testing::StandIn::new().hangs().replacing(tracking()));
    chat.send("Track order A-1042");
    lose(&mut chat, |_| (), World::restart);
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn a_result_is_sent_again_until_it_is_acknowledged() {
    let mut chat = reviewing(site());
    chat.confirm();
    lose(&mut chat, |chat| chat.wait(seconds(3)), World::cut);
    lose(&mut chat, |_| (), World::cut);
    assert_eq!(sent(&mut chat, |message| matches!(message, ClientMessage::Result { .. })), 2);
    assert_eq!(chat.said(), [READ_BACK, "Booked."]);
}

#[test]
fn a_run_that_never_arrived_is_told_as_not_done_and_not_sent_again() {
    let mut chat = reviewing(site());
    let ActionFlow { action_id, revision, .. } = chat.flow().cloned().unwrap();
    lose(&mut chat, |chat| chat.world().inject(ClientMessage::Confirm { action_id, revision }), World::cut);
    assert_eq!(outcome(&chat), (false, false, "the connection dropped before it could start"));
    assert!(chat.runs().is_empty());
}

#[test]
fn with_its_session_gone_the_client_tells_a_runs_outcome_once() {
    for (restarts_at, is_reachable) in [(1, true), (3, true), (1, false), (3, false)] {
        let mut chat = reviewing(site());
        chat.confirm();
        chat.world().is_reachable = is_reachable;
        lose(&mut chat, |chat| chat.wait(seconds(restarts_at)), World::restart);
        chat.wait(seconds(60));
        assert_eq!(outcome(&chat), (true, false, "Booked."));
        assert_eq!(chat.said(), [READ_BACK, "Booked."]);
    }
}

#[test]
fn an_old_sessions_outcome_is_told_and_interrupts_a_new_review() {
    let mut chat = reviewing(site());
    chat.register(trial());
    chat.confirm();
    lose(&mut chat, |_| (), World::restart);
    chat.send("Start a free trial");
    chat.wait(seconds(2));
    assert_eq!(chat.last_said(), "Booked.");
    chat.send("yes");
    assert_eq!((chat.runs().len(), chat.stage()), (1, Some(Stage::Review)));
}

#[test]
fn after_a_loss_in_any_stage_nothing_runs_by_itself_and_the_next_message_works() {
    for given in [json!({}), json!({ "slot": TAKEN }), details()] {
        for end in [World::cut, World::restart, |world: &mut World| _ = world.act(Input::Reset)] {
            let mut chat = site();
            chat.input("book_demo", args(given.clone()));
            end(chat.world());
            chat.wait(seconds(300));
            assert!(chat.runs().is_empty());
            chat.send(REQUEST);
            assert_eq!(chat.last_said(), READ_BACK);
        }
    }
}

#[test]
fn all_that_a_dead_connection_swallowed_is_sent_again_in_order() {
    let changes: [fn(&mut Conversation); 2] = [
        |chat| _ = chat.send("make it 3pm"),
        |chat| _ = chat.input("book_demo", args(json!({ "slot": LATER }))),
    ];
    for change in changes {
        let mut chat = reviewing(site());
        let change_and_agree = |chat: &mut Conversation| {
            change(chat);
            chat.send("yes");
        };
        lose(&mut chat, change_and_agree, World::cut);
        assert_eq!(
            (chat.runs().len(), chat.last_said()),
            (0, &*READ_BACK.replace("2:00", "3:00")),
            "{chat:?}"
        );
        chat.send("yes");
        assert_eq!(chat.runs()[0].args.text("slot"), Some(LATER));
    }
}

#[test]
fn details_that_were_heard_are_not_given_again_after_a_resume() {
    let mut chat = site();
    chat.input("track_order", args(json!({ "order_number": "A-1" })));
    lose(&mut chat, |_| (), World::cut);
    let again = chat.world().to_session.iter().find(|it| it.number().is_some()).cloned().unwrap();
    chat.world().inject(again);
    assert_eq!((chat.runs().len(), sent(&mut chat, |it| it.number().is_some())), (1, 1));
}

#[test]
fn a_confirm_into_a_dead_connection_is_pending_and_then_lost() {
    let mut chat = reviewing(site());
    chat.world().is_silent = true;
    chat.confirm();
    chat.wait(seconds(11));
    assert_eq!(chat.world().delivery, Delivery::Pending);
    chat.wait(seconds(1));
    assert_eq!((chat.world().delivery, chat.runs().len()), (Delivery::Lost, 0));
}

#[test]
fn the_first_input_after_an_outage_connects_and_is_kept() {
    let mut chat = site();
    chat.world().is_reachable = false;
    chat.input("book_demo", args(details()));
    assert_eq!(chat.world().delivery, Delivery::Pending);
    chat.wait(seconds(60));
    assert_eq!(chat.world().delivery, Delivery::Lost);
    assert!(chat.last_said().starts_with("I can't connect"));

    chat.world().is_reachable = true;
    review(&mut chat);
    assert_eq!(chat.world().delivery, Delivery::Taken);
}
