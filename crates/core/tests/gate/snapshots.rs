//! A session that goes on from a snapshot while its page stays, as on another server.

use avatar_actions_core::{
    Stage,
    audit::{Agreement, EventKind},
    client::Settings,
    session::Snapshot,
    testing::{Conversation, StandIn, world},
};

use crate::support::*;

/// Never change these: they stand for what users have stored.
const FORMAT_1: &str = include_str!("snapshot-1.json");
const CLIENT_1: &str = include_str!("client-1.json");

fn booking_page() -> Conversation {
    let mut chat = remote();
    chat.register_all([booking(), trial()]);
    chat
}

fn move_on(chat: &mut Conversation) {
    chat.world().restart();
    chat.wait(seconds(1));
}

#[test]
fn a_snapshot_of_format_1_opens_whole() {
    let mut chat = Conversation::new().with_model();
    chat.world().set_client(Settings { seed: 1, ..world::settings() });
    chat.register_all([booking(), trial()]);
    chat.world().stored = Some(FORMAT_1.into());
    chat.world().restore(serde_json::from_str(CLIENT_1).unwrap());
    assert!(
        chat.last_said().contains("Name: Ada Lovelace") && chat.last_said().contains("may have gone"),
        "{chat:?}"
    );
    chat.send("yes");
    chat.send("yes");
    assert_eq!(ran(&chat), [("book_demo", details()), ("start_trial", json!({}))]);
    chat.send("thanks, and what else is there?");
    assert_eq!(chat.request().history[0].id, 1);
}

#[test]
fn a_damaged_or_later_snapshot_is_refused_with_its_cause() {
    let cause = |json: &str| Snapshot::from_json(json).err();
    assert_eq!(
        cause(&FORMAT_1.replacen(r#""format": 1"#, r#""format": 2"#, 1)),
        Some("the snapshot is from a later release")
    );
    for json in ["", "{}", "[]", &FORMAT_1[..FORMAT_1.len() / 2]] {
        assert_eq!(cause(json), Some("the snapshot is damaged"));
    }
}

#[test]
fn a_run_goes_on_and_is_told_by_the_next_server() {
    let mut chat = remote();
    chat.register(slow_booking(&chat, seconds(5)));
    review(&mut chat);
    chat.confirm();
    chat.world().store();
    move_on(&mut chat);
    chat.wait(seconds(5));
    assert_eq!((chat.last_said(), ran(&chat).len()), ("Booked.", 1));
}

#[test]
fn a_run_that_was_stored_and_never_sent_has_not_happened() {
    let mut chat = reviewing(booking_page());
    let flow = chat.flow().unwrap().clone();
    chat.world().is_silent = true;
    let confirm = json!({ "confirm": { "actionId": flow.action_id, "revision": flow.revision } });
    chat.world().inject(serde_json::from_value(confirm).unwrap());
    chat.world().store();
    chat.world().is_silent = false;
    move_on(&mut chat);
    assert_eq!(
        (outcome(&chat), ran(&chat)),
        ((false, false, "the connection dropped before it could start"), vec![])
    );
}

#[test]
fn an_older_snapshot_is_given_the_turns_that_it_has_missed() {
    let mut chat = booking_page();
    chat.send("Book a demo on Thursday at 2pm");
    chat.world().store();
    chat.send("Ada Lovelace");
    chat.send("ada@example.com");
    let revision = chat.flow().unwrap().revision;
    move_on(&mut chat);
    assert!(chat.last_said() == READ_BACK && chat.flow().unwrap().revision > revision, "{chat:?}");
    chat.confirm();
    assert_eq!(ran(&chat), [("book_demo", details())]);
}

#[test]
fn a_snapshot_from_before_a_run_is_not_resumed() {
    let mut chat = reviewing(booking_page());
    chat.world().store();
    chat.confirm();
    move_on(&mut chat);
    chat.send("yes");
    assert_eq!((chat.stage(), ran(&chat).len()), (Some(Stage::Done), 1));
}

#[test]
fn a_review_whose_time_ran_out_meanwhile_expires() {
    let mut chat = reviewing(booking_page());
    chat.world().store();
    chat.world().drop_session();
    chat.world().now = chat.world().now + seconds(121);
    move_on(&mut chat);
    assert_eq!(chat.stage(), Some(Stage::Expired));
}

#[test]
fn each_step_is_audited_once() {
    let mut chat = reviewing(booking_page());
    chat.cancel();
    review(&mut chat);
    chat.wait(seconds(121));
    review(&mut chat);
    chat.send("yes");
    chat.register(StandIn::new().hangs().replacing(booking()));
    review(&mut chat);
    chat.confirm();
    chat.wait(seconds(15));
    use EventKind::*;
    let (words, button) = (Yes(Agreement::Words), Yes(Agreement::Button));
    assert_eq!(
        chat.world().audits.iter().map(|audit| audit.kind).collect::<Vec<_>>(),
        [Review, Cancel, Review, Expiry, Review, words, Run, Succeeded, Review, button, Run, Uncertain]
    );
}
