//! Actions on one of the user's own records, which are an enum of ids with labels. No action has examples.

use avatar_actions_core::{Param, ParamType, Stage, testing::Conversation};

use crate::kit::{Talk, check_dialogue, check_lines, check_readings, done};

const PATEL: (&str, &str) = ("a17", "Dr Patel on Tuesday, December 29 at 2:00 PM");
const WEBER: (&str, &str) = ("a18", "Dr Weber on Wednesday, December 30 at 10:00 AM");
const LATER: (&str, &str) = ("a19", "Dr Patel on Wednesday, January 6 at 4:00 PM");

fn record(name: &str, records: &[(&str, &str)]) -> Param {
    Param::choice(name, records.iter().map(|record| record.0)).labels(records.iter().map(|record| record.1))
}

fn saturday() -> Conversation {
    Conversation::at("2026-12-26T09:00:00".parse().expect("a real time"))
}

fn without_cancelling(records: &[(&str, &str)]) -> Conversation {
    let mut chat = saturday();
    chat.register_all([
        done()
            .action("book_appointment", "Book an appointment with a doctor.")
            .param(Param::choice("doctor", ["Dr Weber", "Dr Patel"]))
            .param(Param::new("slot", ParamType::DateTime))
            .param(Param::new("phone", ParamType::Phone)),
        done().lookup("list_appointments", "List the patient's appointments."),
        done()
            .action("move_appointment", "Move an appointment to another time.")
            .param(record("appointment", records))
            .param(Param::new("slot", ParamType::DateTime).label("New time")),
    ]);
    chat
}

fn diary(records: &[(&str, &str)]) -> Conversation {
    let mut chat = without_cancelling(records);
    chat.register(
        done().action("cancel_appointment", "Cancel an appointment.").param(record("appointment", records)),
    );
    chat
}

#[test]
fn an_only_choice_is_filled_and_read_back() {
    let chat = check_dialogue(diary(&[WEBER]), "> cancel my appointment\nDr Weber on Wednesday");
    assert_eq!((chat.stage(), chat.ran().len()), (Some(Stage::Review), 0));
    assert_eq!(chat.says(&["yes"]).ran(), ["cancel_appointment(appointment=a18)"]);
}

#[test]
fn a_yes_picks_the_only_choice_and_does_not_also_run_the_action() {
    let asked =
        || check_dialogue(diary(&[WEBER]), "> cancel my appointment with Dr Jones\nWhich appointment");
    check_lines("yes\nthat one\nyes, cancel it\nyes please", |answer| {
        let chat = asked().says(&[answer]);
        (chat.stage() != Some(Stage::Review) || !chat.ran().is_empty()).then(|| format!("{:?}", chat.said()))
    });
    check_readings("no => ?\nyes, but the Friday one => ?\nnot that one => ?", |answer| {
        asked().says(&[answer]).held("appointment")
    });
}

#[test]
fn an_answer_describes_the_record_and_gives_no_new_time() {
    let table = "
        the Wednesday one => a18
        Wednesday => a18
        the 10am one => a18
        the one at 2 => a17
        the morning one => a18
        the 29th => a17
        Dr Patel => a17
        Tuesday at 2pm => a17
        the second one => a18
        Dr Weber on Wednesday, December 30 at 10:00 AM => a18";
    check_readings(table, |answer| {
        let script =
            format!("> move my appointment\nWhich appointment\n> {answer}\nNew time: what day and time?");
        check_dialogue(diary(&[PATEL, WEBER]), &script).held("appointment")
    });
}

#[test]
fn an_answer_that_fits_no_one_record_picks_none() {
    let table = "
        the Friday one => ?
        the 11am one => ?
        Dr Patel on Wednesday => ?
        not the Wednesday one => ?
        Tuesday or Wednesday => ?
        move it to Wednesday => ?";
    check_readings(table, |answer| {
        diary(&[PATEL, WEBER]).says(&["move my appointment", answer]).held("appointment")
    });
}

#[test]
fn a_request_picks_the_record_only_if_all_that_it_says_fits_one() {
    let table = "
        cancel my appointment with Dr Weber => a18
        cancel my Tuesday appointment => a17
        I need to cancel my appointment on January 6, I'm ill => a19
        cancel my Wednesday appointment with doctor Patel => a19
        cancel the 10am appointment => a18
        cancel my appointment with Dr Patel => ?
        cancel my Wednesday appointment => ?
        cancel my Tuesday appointment with Dr Weber => ?
        cancel my Tuesday appointment with Dr Jones => ?
        cancel my appointment after Tuesday => ?
        cancel my appointment, but not the Tuesday one => ?
        move my appointment to Tuesday at 2pm => ?
        reschedule my appointment for Tuesday => ?";
    check_readings(table, |turn| diary(&[PATEL, WEBER, LATER]).says(&[turn]).held("appointment"));
}

#[test]
fn a_record_needs_no_date_to_be_described() {
    let table =
        "cancel my kettle order => o1\ncancel the order with the lamp => o2\ncancel my blue order => ?";
    check_readings(table, |turn| {
        let orders = record("order", &[("o1", "Blue kettle"), ("o2", "Blue desk lamp")]);
        let mut chat = saturday();
        chat.register(done().action("cancel_order", "Cancel an order.").param(orders));
        chat.says(&[turn]).held("order")
    });
}

#[test]
fn words_that_fit_no_record_are_left_for_other_params() {
    let mut chat = saturday();
    chat.register(
        done()
            .action("book_class", "Book a class.")
            .param(record("session", &[("s1", "Monday at 9:00 AM"), ("s2", "Friday at 6:00 PM")]))
            .param(Param::choice("level", ["beginners", "experts"])),
    );
    let chat = chat.says(&["book the class for beginners", "the evening one", "yes"]);
    assert_eq!(chat.ran(), ["book_class(level=beginners, session=s2)"]);
}

#[test]
fn a_move_tells_the_record_from_its_new_time() {
    let table = "
        Move my appointment with Dr Weber to Thursday at 3pm => a18, slot=2026-12-31T15:00:00)
        move my Tuesday appointment to Friday at 9am => a17, slot=2027-01-01T09:00:00)
        move my Tuesday appointment to Wednesday at 10am => a17, slot=2026-12-30T10:00:00)
        move my appointment / the Tuesday one, to Wednesday at 10am => a17, slot=2026-12-30T10:00:00)
        move my appointment to Friday / the Tuesday one / 10am => a17, slot=2027-01-01T10:00:00)
        move my Tuesday appointment / I want the appointment on Wednesday at 10 => a17, slot=2026-12-30T10:00:00)
        move my Tuesday appointment to Friday at 9am / no, the Wednesday one => a18, slot=2027-01-01T09:00:00)
        move my Tuesday appointment to Friday at 9am / make it Wednesday => a17, slot=2026-12-30T09:00:00)";
    check_readings(table, |turns| {
        let chat = diary(&[PATEL, WEBER]).says(&turns.split(" / ").collect::<Vec<_>>()).says(&["yes"]);
        Some(chat.ran().first()?.strip_prefix("move_appointment(appointment=")?.into())
    });
}

#[test]
fn the_record_is_asked_for_before_the_missing_hour() {
    let script = "> move my appointment to Friday\nWhich appointment\n> the 10am one\nWhat time on Friday";
    check_dialogue(diary(&[PATEL, WEBER]), script);
}

#[test]
fn asking_what_is_booked_is_the_lookup_and_needing_one_is_the_booking() {
    let table = "
        do I have anything booked? => list_appointments
        what have I booked? => list_appointments
        have I booked an appointment? => list_appointments
        what are my bookings? => list_appointments
        I need a list of my appointments => list_appointments
        I need an appointment => book_appointment
        I'd like an appointment => book_appointment
        can I get booked in? => book_appointment";
    check_readings(table, |turn| {
        let chat = diary(&[PATEL, WEBER]).says(&[turn]);
        Some(chat.runs().first().map(|run| &run.name).or(chat.flow().map(|flow| &flow.name))?.as_str().into())
    });
}

#[test]
fn an_order_that_no_action_serves_is_declined_before_the_help() {
    let script = "> cancel my appointment\nI can't do that here. I can help with this: “Book appointment”";
    let chat = check_dialogue(without_cancelling(&[WEBER]), script);
    assert!(chat.says(&["hello"]).last_said().starts_with("Hello! "));
}

#[test]
fn a_phone_is_asked_for_as_a_number() {
    let table = "Phone => What's the phone number?\nMobile number => What's the mobile number?";
    check_readings(table, |label| {
        let phone = Param::new("phone", ParamType::Phone).label(label);
        let mut chat = saturday();
        chat.register(done().action("request_call", "Request a call.").param(phone));
        Some(chat.says(&["request a call"]).last_said().into())
    });
}
