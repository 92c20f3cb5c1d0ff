//! Actions that ask for more than any yes, and replies that are told what counts.

use avatar_actions_core::{
    Consent, ErrorCode, Language, Stage,
    client::Input,
    testing::Conversation,
    wire::{ClientMessage, SessionMessage, Welcome},
};

use crate::support::*;

fn held_to(consent: Consent) -> Conversation {
    reviewing(app([booking().consent(consent)]))
}

#[test]
fn each_level_takes_fewer_replies() {
    for (reply, strictest) in [
        ("ok", Consent::Natural),
        ("great, thanks", Consent::Natural),
        ("yes, Thursday", Consent::Natural),
        ("yes, and where do I park?", Consent::Natural),
        ("yes", Consent::Plain),
        ("Yes please, go ahead.", Consent::Plain),
    ] {
        for consent in [Consent::Natural, Consent::Plain, Consent::Button] {
            let mut chat = held_to(consent);
            chat.send(reply);
            assert_eq!(chat.runs().len(), usize::from(consent <= strictest), "{consent:?}\n{chat:?}");
        }
    }
}

#[test]
fn a_reply_that_does_not_count_is_told_what_does() {
    for (consent, reply, hint) in [
        (Consent::Natural, "that's ok", "shall I go ahead? Say yes, or press Confirm."),
        (Consent::Plain, "ok", "shall I go ahead? Say just “yes”, or press Confirm."),
        (
            Consent::Button,
            "yes",
            "Back to “Book demo”. To go ahead, press Confirm. Words are not enough for this one.",
        ),
    ] {
        let mut chat = held_to(consent);
        chat.send(reply);
        assert!(chat.last_said().ends_with(hint), "{chat:?}");
        chat.confirm();
        assert_eq!(chat.runs().len(), 1);
    }
}

#[test]
fn a_model_cannot_confirm_past_the_level() {
    for consent in [Consent::Plain, Consent::Button] {
        let mut chat = reviewing(with_model(app([booking().consent(consent)])));
        chat.send("yes, and where do I park?");
        chat.answer([confirm_call()]);
        assert!(chat.runs().is_empty());
    }
}

#[test]
fn the_client_runs_a_button_action_only_after_its_own_press() {
    let mut chat = held_to(Consent::Button);
    let flow = chat.flow().cloned().unwrap();
    chat.world().inject(ClientMessage::Confirm { action_id: flow.action_id, revision: flow.revision });
    assert!(chat.runs().is_empty() && !outcome(&chat).0);
}

#[test]
fn a_session_that_knows_no_levels_is_not_offered_the_action() {
    let mut chat = remote();
    chat.register_all([booking().consent(Consent::Plain), trial()]);
    chat.world().is_silent = true;
    chat.world().act(Input::Wake);
    let grants = chat.world().grants;
    chat.world().act(Input::Received(SessionMessage::Welcome(Welcome { grants, ..Welcome::default() })));
    let Some(ClientMessage::Declare { actions, .. }) = chat.world().to_session.last() else { panic!() };
    assert_eq!(Vec::from_iter(actions.iter().map(|it| it.action.name.as_str())), ["start_trial"]);
    assert!(codes(&chat) == [ErrorCode::InvalidInput] && chat.errors()[0].message.contains("`consent`"));
}

#[test]
fn a_listed_phrase_is_no_yes_beside_a_symbol() {
    for (reply, consent, stage) in [
        ("Ja, bitte!", Consent::Plain, Stage::Done),
        ("ok", Consent::Natural, Stage::Done),
        ("ok", Consent::Plain, Stage::Review),
        ("ja ❓", Consent::Natural, Stage::Review),
        ("ok 👎", Consent::Natural, Stage::Review),
        ("ja 40 €", Consent::Natural, Stage::Review),
        ("ja?", Consent::Natural, Stage::Review),
    ] {
        let mut chat = app([booking().consent(consent)]);
        chat.speak(Language::german(), "de-DE");
        review(&mut chat);
        chat.send(reply);
        assert_eq!(chat.stage(), Some(stage), "{reply}");
    }
}

#[test]
fn a_yes_that_came_before_the_details_were_seen_does_not_count() {
    let mut chat = held_to(Consent::Natural);
    chat.world().step(Input::Send("yes".into()));
    chat.world().act(Input::Unseen);
    assert_eq!((chat.runs().len(), chat.last_said()), (0, READ_BACK));
}

#[cfg(feature = "project")]
#[test]
fn a_projects_destructive_action_is_read_back_with_its_handlers_subject() {
    use avatar_actions_core::{ActionDefinition, Args, Project, testing::Conversation};

    let file = r#"format = 1
        actions = [{ key = "wipe", version = 1, intent = "view", description = "Wipe it.", destructive = true }]"#;
    let mut chat = Conversation::new().with_project(Project::from_toml(file).unwrap());
    chat.register(ActionDefinition::for_project_sync("wipe", 1, |()| Ok(())).subject("board 7"));
    chat.input("wipe", Args::new());
    assert!(chat.flow().unwrap().destructive && chat.runs().is_empty());
    assert!(chat.last_said().contains("board 7"), "{chat:?}");
}
