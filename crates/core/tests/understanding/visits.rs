//! Whole visits to a restaurant, in which the visitor wanders.

use std::time::Duration;

use avatar_actions_core::{
    ActionError, Args, Param, ParamType, Stage,
    testing::{Conversation, StandIn},
};

use crate::kit::{Talk, check_dialogue, check_lines, done, now};

const REQUEST: &str = "reserve a table for 4 people on Thursday at 7pm";

fn restaurant(handler: StandIn) -> Conversation {
    let mut chat = Conversation::at(now());
    chat.register(
        handler
            .action("reserve_table", "Reserve a table.")
            .param(Param::new("when", ParamType::DateTime))
            .param(Param::new("guests", ParamType::Number)),
    );
    let day = Param::new("day", ParamType::Date).optional();
    chat.register(
        done()
            .answers("6 and 8 are free.")
            .lookup("open_tables", "List the free tables of a day.")
            .param(day),
    );
    let code = Param::new("voucher_code", ParamType::String);
    chat.register(
        done()
            .answers("It is worth 20.")
            .lookup("voucher_value", "Tell what a voucher is worth.")
            .param(code),
    );
    chat
}

#[test]
fn a_lookup_borrows_the_day_in_hand_and_leaves_it_alone() {
    let chat =
        restaurant(done()).says(&[REQUEST, "have you got anything on Saturday?", "which tables are free?"]);
    assert_eq!(chat.ran(), ["open_tables(day=2026-06-06)", "open_tables(day=2026-06-04)"]);
    assert_eq!(chat.held("when"), Some("2026-06-04T19:00:00".into()));
}

#[test]
fn values_alone_start_the_one_action_that_takes_them() {
    check_lines(
        "Saturday at 8pm please\nbook dinner for Saturday 8pm\na tabel on Saturday at 8pm\nmake one for Saturday at 8pm",
        |turn| {
            let chat = restaurant(done()).says(&[turn]);
            (chat.held("when") != Some("2026-06-06T20:00:00".into())).then(|| chat.last_said().into())
        },
    );
    assert_eq!(
        restaurant(done()).says(&["is GV-2210 still good?"]).ran(),
        ["voucher_value(voucher_code=GV-2210)"]
    );
    assert!(restaurant(done()).says(&["what's the weather on Saturday?"]).flow().is_none());
}

#[test]
fn the_colon_of_a_time_does_not_end_the_request() {
    let chat = restaurant(done()).says(&["could you squeeze us in on Saturday at 8:30pm for a reservation?"]);
    assert_eq!(chat.held("when"), Some("2026-06-06T20:30:00".into()));
}

#[test]
fn a_number_that_could_be_the_hour_is_not_taken_for_the_day() {
    check_dialogue(
        restaurant(done()),
        "> reserve a table for 2 people on Saturday\nWhat time on Saturday\n> the 11\nSaturday, June 6, 2026 at 11:00 AM. Guests: 2",
    );
}

#[test]
fn an_hour_goes_with_the_day_that_a_press_looked_up() {
    let mut chat = restaurant(done());
    chat.input("open_tables", Args::new().with("day", "2026-06-06"));
    assert_eq!(chat.says(&["I'll take 8pm"]).held("when"), Some("2026-06-06T20:00:00".into()));
}

#[test]
fn a_failed_action_starts_again_from_its_details_but_not_on_a_bare_yes() {
    let failed =
        || restaurant(StandIn::new().fails(ActionError::new("that table is gone"))).says(&[REQUEST, "yes"]);
    check_dialogue(failed(), "> how about 8pm?\nThursday, June 4, 2026 at 8:00 PM. Guests: 4");
    let chat =
        check_dialogue(failed(), "> yes\nI can help\n> try again\n7:00 PM. Guests: 4. Shall I go ahead?");
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn the_details_of_an_expired_action_are_kept_for_ten_minutes() {
    for (minutes, stage) in [(11, Stage::Review), (13, Stage::Expired)] {
        let mut chat = restaurant(done()).says(&[REQUEST]);
        (0..minutes).for_each(|_| chat.wait(Duration::from_secs(60)));
        assert_eq!(chat.says(&["try again"]).stage(), Some(stage));
    }
    assert_eq!(restaurant(done()).says(&[REQUEST, "cancel", "try again"]).stage(), Some(Stage::Cancelled));
}

#[test]
fn a_question_about_a_deed_or_a_wish_to_undo_it_starts_nothing() {
    let turns = "cancel that reservation\nwhen is my table?\ndid the reservation go through?\nmove my table to Friday";
    check_lines(turns, |turn| {
        let chat = restaurant(done()).says(&[REQUEST, "yes", turn]);
        let stands = chat.last_said().contains("it stands") && chat.last_said().contains("Guests: 4");
        (!stands || chat.runs().len() > 1 || chat.stage() != Some(Stage::Done))
            .then(|| chat.last_said().into())
    });
}

#[test]
fn a_polite_refusal_backs_out() {
    check_lines("no thank you\nI don't need a table\nplease don't reserve it", |turn| {
        let stages =
            ["reserve a table", REQUEST].map(|first| restaurant(done()).says(&[first, turn]).stage());
        (stages != [Some(Stage::Cancelled); 2]).then(|| format!("{stages:?}"))
    });
}

#[test]
fn a_count_is_asked_for_as_a_count() {
    check_dialogue(restaurant(done()), "> reserve a table on Thursday at 7pm\nHow many guests?");
}
