//! The set of actions: its limits, its owners and how it is sent.

use avatar_actions_core::{
    ActionDefinition, Check, ErrorCode, Field, Mode, Param, ParamType, Ui,
    client::{Input, Settings},
    declaration::Declaration,
    testing::{Conversation, StandIn, world},
    wire::{ClientMessage, Declared},
};

use crate::support::*;

fn named(name: &str) -> ActionDefinition {
    StandIn::new().action(name, "Do it.")
}

fn several(prefix: &str, count: usize) -> impl Iterator<Item = ActionDefinition> {
    (0..count).map(move |at| named(&format!("{prefix}{at}")))
}

fn connected(mut chat: Conversation) -> Conversation {
    chat.world().act(Input::Wake);
    chat
}

/// The names in each set that was sent.
fn sets(chat: &mut Conversation) -> Vec<Vec<String>> {
    let names = |message: &ClientMessage| match message {
        ClientMessage::Declare { actions, .. } => {
            Some(actions.iter().map(|it| it.action.name.clone()).collect())
        }
        _ => None,
    };
    chat.world().to_session.iter().filter_map(names).collect()
}

/// Makes a definition that is at a limit with 0, and past it with 1.
type AtLimit = fn(usize) -> ActionDefinition;

fn with(param: Param) -> ActionDefinition {
    named("a").param(param)
}

fn text_param(name: &str) -> Param {
    Param::new(name, ParamType::String)
}

#[test]
fn each_limit_is_allowed_and_one_more_is_refused_by_name() {
    let limits: [(AtLimit, &str); 11] = [
        (|over| named(&"a".repeat(64 + over)), "up to 63"),
        (|over| StandIn::new().action("a", &"é".repeat(300 + over)), "300 characters"),
        (|over| (0..8 + over).fold(named("a"), |it, at| it.param(text_param(&format!("p{at}")))), "8 params"),
        (|over| with(text_param(&"P".repeat(40 + over))), "up to 39"),
        (|over| with(text_param("p").description(&"é".repeat(120 + over))), "120 characters"),
        (|over| with(Param::choice("p", (0..20 + over).map(|at| at.to_string()))), "1 to 20"),
        (|under| with(Param::choice("p", vec!["x"; 1 - under])), "1 to 20"),
        (|over| named("a").subject("é".repeat(200 + over)), "200 characters"),
        (|over| named("a").examples(vec!["do it"; 10 + over]), "10 example"),
        (|over| named("a").timeout(seconds(300 + over as u64)), "5 minutes"),
        (|under| named("a").review_time(seconds(120 - under as u64)), "from 2 minutes"),
    ];
    for (define, cause) in limits {
        assert_eq!(sets(&mut connected(app([define(0)])))[0].len(), 1, "{cause}");
        assert_refused(define(1), cause);
    }
}

#[track_caller]
fn assert_refused(action: ActionDefinition, cause: &str) {
    let mut chat = connected(app([action, trial()]));
    assert_eq!(codes(&chat), [ErrorCode::InvalidInput], "{cause}");
    assert!(chat.errors()[0].message.contains(cause), "{chat:?}");
    assert_eq!(sets(&mut chat), [["start_trial"]]);
}

#[test]
fn a_bad_definition_is_refused_with_its_cause() {
    let pass = |_: Value, _| async { Ok(Check::pass()) };
    let mut unchecked = text_param("p");
    unchecked.check = true;
    for name in ["", "Book", "book.demo", "9lives", "_a", "büro", "a b"] {
        assert_refused(named(name), "a name is a lower-case letter");
    }
    for (action, cause) in [
        (named("confirm_action"), "reserved"),
        (named("cancel_action"), "reserved"),
        (StandIn::new().action("a", " "), "needs a description"),
        (with(text_param("first-name")), "param `first-name`"),
        (with(Param::choice("p", ["x", " "])), "is empty"),
        (with(Param::choice("p", ["x", "x"])), "twice"),
        (with(unchecked), "no check function"),
        (named("a").check(Field::untyped("p"), pass), "not declared"),
        (named("a").ui(Ui::new().inputs(["p"])), "not a declared param"),
        (tracking().check(Field::untyped("order_number"), pass), "a lookup cannot have checks"),
        (tracking().ui(Ui::new().review()), "a lookup has no review"),
    ] {
        assert_refused(action, cause);
    }
}

#[test]
fn the_ninth_action_is_refused_and_the_first_eight_stay() {
    let mut chat = connected(app(several("a", 9)));
    assert_eq!(chat.errors()[0].to_string(), "INVALID_INPUT: action `a8`: 8 are already registered");
    assert_eq!(sets(&mut chat)[0].len(), 8);
}

#[test]
fn the_session_applies_the_limits_to_any_client() {
    let names = ["Bad".to_owned(), "a0".to_owned()].into_iter().chain((0..9).map(|at| format!("a{at}")));
    let actions =
        names.map(|name| Declared { serial: 1, action: Declaration::new(&name, "Do it.") }).collect();
    let mut chat = connected(with_model(Conversation::new()));
    chat.world().inject(ClientMessage::Declare { actions, handlers: Vec::new() });
    chat.send("hello");
    assert_eq!(codes(&chat), [ErrorCode::InvalidInput; 3]);
    assert_eq!(chat.tools()[..8], ["a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7"]);
}

#[test]
fn a_route_change_is_one_update_that_comes_before_the_message() {
    let mut chat = connected(with_model(app(several("old", 5))));
    chat.world().step(Input::Send("hello".into()));
    several("new", 5).for_each(|action| _ = chat.world().stage(action));
    (1..=5).for_each(|old| _ = chat.world().step(Input::Unregister(old)));
    chat.world().settle();

    assert_eq!(chat.tools()[..5], ["new0", "new1", "new2", "new3", "new4"]);
    assert_eq!((sets(&mut chat).len(), codes(&chat)), (2, vec![]));
}

#[test]
fn a_name_has_one_owner_and_the_old_one_cannot_touch_it() {
    let answering = |words| StandIn::new().answers(words).lookup("look", "Look.");
    let mut chat = Conversation::new();
    let (old, new) = (chat.register(answering("Old.")), chat.register(answering("New.")));
    chat.redefine(old, answering("Old again.").title("Other"));
    chat.unregister(old);
    chat.input("look", args(json!({})));
    assert_eq!(chat.last_said(), "New.");
    chat.unregister(new);
    assert!(!chat.input("look", args(json!({}))));
}

#[test]
fn a_replaced_action_does_not_come_back() {
    let mut chat = app([trial()]);
    let new = chat.register(trial());
    chat.unregister(new);
    assert!(!chat.input("start_trial", args(json!({}))));
}

#[test]
fn a_new_closure_is_used_with_no_update_and_no_expiry() {
    let mut chat = Conversation::new();
    let registered = chat.register(booking());
    review(&mut chat);
    chat.redefine(registered, StandIn::new().answers("Fresh.").replacing(booking()));
    chat.confirm();
    assert_eq!((sets(&mut chat).len(), chat.last_said()), (1, "Fresh."));
}

#[test]
fn an_action_that_comes_and_goes_in_one_tick_is_never_sent() {
    let mut chat = connected(app([trial()]));
    let passing = chat.world().stage(booking());
    chat.world().act(Input::Unregister(passing));
    assert_eq!(sets(&mut chat), [["start_trial"]]);
}

#[test]
fn each_connection_gets_the_same_set_once() {
    let mut chat = remote();
    chat.register_all([booking(), trial()]);
    assert!(chat.world().to_session.is_empty());
    chat = connected(chat);
    for lose in [world::World::cut, world::World::restart] {
        lose(chat.world());
        chat.wait(seconds(1));
    }
    assert_eq!(sets(&mut chat), [["book_demo", "start_trial"]; 3]);
}

#[test]
fn without_the_grant_nothing_is_declared_and_there_is_one_warning() {
    let mut chat = app([booking()]);
    chat.world().grants.site_actions = false;
    chat.send("Book a demo");
    chat.register(trial());
    assert!(sets(&mut chat).is_empty());
    assert!(
        matches!(chat.warnings(), [warning] if warning.starts_with("actions not granted for this avatar"))
    );
    assert!(!chat.input("book_demo", args(details())));

    let actions = vec![Declared { serial: 1, action: booking().declaration() }];
    chat.world().inject(ClientMessage::Declare { actions, handlers: Vec::new() });
    chat.send(REQUEST);
    assert_eq!(chat.flow(), None);
}

#[test]
fn narrate_mode_only_speaks() {
    let mut chat = Conversation::new();
    chat.world().set_client(Settings { mode: Mode::Narrate, ..world::settings() });
    chat.register(booking());
    assert!(!chat.send("hello"));
    chat.world().act(Input::Say("Welcome.".into()));
    chat.world().inject(ClientMessage::Turn { number: 1, text: "hello".into(), heard: 1 });
    assert_eq!(codes(&chat), [ErrorCode::InvalidMode; 3]);
    assert_eq!(chat.said(), ["Welcome."]);
}
