//! A clinic whose actions share one noun, and whose verbs are also words for answering a read-back.

use avatar_actions_core::{Param, ParamType, Stage, testing::Conversation};

use crate::kit::{Talk, check_dialogue, check_lines, check_readings, done, now};

pub fn clinic() -> Conversation {
    let mut chat = Conversation::at(now());
    chat.register(
        done()
            .action("book_appointment", "Book an appointment with a doctor.")
            .examples(["I need to see a doctor", "I feel ill"])
            .param(Param::choice("doctor", ["weber", "osei"]).labels(["Dr Weber", "Dr Osei"]))
            .param(Param::new("time", ParamType::DateTime))
            .param(Param::new("reason", ParamType::String)),
    );
    chat.register(
        done()
            .action("move_appointment", "Move the patient's appointment to another time.")
            .param(Param::new("new_time", ParamType::DateTime)),
    );
    chat.register(done().action("cancel_appointment", "Cancel the patient's appointment."));
    chat
}

#[test]
fn the_verb_picks_among_actions_on_one_thing() {
    let table = "
        I'd like to make an appointment => book_appointment
        I need an appointment => book_appointment
        can I see Dr Osei on Friday? => book_appointment
        I feel ill => book_appointment
        reschedule my appointment => move_appointment
        can we move it to Friday at 3? => move_appointment
        I need to change my booking => move_appointment
        cancel my appointment => cancel_appointment
        I have to cancel => cancel_appointment
        don't cancel my appointment, just move it => move_appointment
        I booked an appointment but need to cancel it => cancel_appointment
        don't cancel my appointment => ?";
    check_readings(table, |turn| Some(clinic().says(&[turn]).flow()?.name.as_str().into()));
}

#[test]
fn it_asks_which_action_when_unsure_and_keeps_the_details() {
    check_lines("move it\nthe second one\nI want to reschedule", |answer| {
        let chat = check_dialogue(clinic(), "> about my appointment, Friday at 3\nWhich do you mean");
        let chat = chat.says(&[answer, "yes"]);
        (chat.ran() != ["move_appointment(new_time=2026-06-05T15:00:00)"])
            .then(|| format!("{:?}", chat.said()))
    });
    check_dialogue(clinic(), "> appointment\nWhich do you mean\n> cancel\nCancel appointment");
    check_dialogue(clinic(), "> appointment\nWhich do you mean\n> never mind\nOkay");
}

#[test]
fn a_reason_is_taken_whole_whatever_it_mentions() {
    let reason = "I can't move my knee since Monday";
    let chat = clinic().says(&["Book me in with Weber tomorrow at 9:30", reason, "yes"]);
    assert_eq!(
        chat.ran(),
        [format!("book_appointment(doctor=weber, reason={reason}, time=2026-06-03T09:30:00)")]
    );
}

#[test]
fn cancelling_an_appointment_is_an_action_that_needs_its_own_yes() {
    let table = "
        yes => Done
        yes, cancel it => Done
        yes please cancel my appointment => Done
        go ahead and cancel => Done
        cancel it => Review
        cancel => Review
        cancel my appointment => Review
        ok cancel => Review
        no => Cancelled
        never mind => Cancelled
        don't cancel it => Cancelled
        no, keep it => Cancelled";
    check_readings(table, |reply| {
        Some(format!("{:?}", clinic().says(&["cancel my appointment", reply]).place().1).into())
    });
}

#[test]
fn cancel_my_appointment_in_the_middle_of_a_move_is_that_action() {
    for opening in ["move my appointment", "move my appointment to Friday at 3"] {
        let chat = clinic().says(&[opening, "actually, cancel my appointment"]);
        assert_eq!(chat.place(), ("cancel_appointment", Stage::Review));
        assert_eq!(clinic().says(&[opening, "cancel that"]).place(), ("move_appointment", Stage::Cancelled));
    }
}

#[test]
fn move_it_corrects_a_booking_in_review() {
    let chat = clinic().says(&["book Dr Osei for Friday at 3", "a cough", "move it to 4"]);
    assert_eq!(chat.place(), ("book_appointment", Stage::Review));
    assert_eq!(chat.held("time"), Some("2026-06-05T16:00:00".into()));
}

#[test]
fn a_move_from_one_time_to_another_takes_the_new_one() {
    let table = "
        move my appointment from Thursday at 2 to Friday at 3 => 2026-06-05T15:00:00
        move my Thursday appointment to Friday at 3 => 2026-06-05T15:00:00
        change my 2pm appointment on Friday to 3pm => 2026-06-05T15:00:00
        I can't make Thursday, can I move to Friday at 3? => 2026-06-05T15:00:00";
    check_readings(table, |turn| clinic().says(&[turn]).held("new_time"));
}

#[test]
fn a_reason_can_come_with_the_request() {
    let chat = clinic().says(&["book Dr Osei on Friday at 3 because my son has a rash"]);
    assert_eq!(chat.held("reason"), Some("my son has a rash".into()));
}

#[test]
fn a_user_who_does_not_mind_gets_the_first_choice() {
    check_readings("anyone => weber\nI don't mind => weber\nanyone but Weber => ?", |answer| {
        clinic().says(&["book an appointment", answer]).held("doctor")
    });
}

#[test]
fn a_cancellation_in_review_gives_way_to_a_move() {
    let chat =
        clinic().says(&["cancel my appointment", "reschedule instead", "friday 3pm", "no, 2.30", "yes"]);
    assert_eq!(chat.ran(), ["move_appointment(new_time=2026-06-05T14:30:00)"]);
}
