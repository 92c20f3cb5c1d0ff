//! A site that books demos, lists open slots and tracks orders.

use avatar_actions_core::{Check, DateTime, Field, Param, ParamType, Stage, Time, testing::Conversation};

use crate::kit::{Talk, check_dialogue, check_lines, check_readings, done, now};

/// Eleven o'clock is always taken.
pub fn site() -> Conversation {
    let is_open = |slot: DateTime, _| async move {
        let at = |time: &str| time.parse::<Time>().map(|time| DateTime::new(slot.date(), time));
        Ok(match slot == at("11:00:00")? {
            true => Check::refuse("that time is taken").suggest([
                at("10:00:00")?,
                at("13:00:00")?,
                at("15:30:00")?,
            ]),
            false => Check::pass(),
        })
    };
    let mut chat = Conversation::at(now());
    chat.register(
        done()
            .action("book_demo", "Book a product demo.")
            .param(Param::new("slot", ParamType::DateTime).description("Demo start time"))
            .param(Param::new("name", ParamType::String).description("The visitor's full name"))
            .param(Param::new("email", ParamType::Email).description("Where to send the invite"))
            .param(Param::choice("team_size", ["1-10", "11-50", "51+"]).optional())
            .check(Field::<DateTime>::new("slot"), is_open),
    );
    chat.register(
        done()
            .answers("10:00 and 1:00 are open.")
            .lookup("find_open_slots", "List the demo times that are free on a day.")
            .param(Param::new("date", ParamType::Date)),
    );
    chat.register(
        done()
            .answers("It arrives tomorrow.")
            .lookup("track_order", "Look up where an order is.")
            .param(Param::new("order_number", ParamType::String)),
    );
    chat
}

fn in_review() -> Conversation {
    site().says(&["Book a demo on Thursday at 2pm, I'm Kim Park, kim@example.org"])
}

#[test]
fn a_demo_is_booked_one_detail_at_a_time() {
    let chat = check_dialogue(
        site(),
        "> Book a demo next Thursday at 2pm
        What's the name?
        > Kim Park
        What's the email?
        > kim at example dot org
        Thursday, June 11
        > yes please
        Done.
        > thanks!
        You're welcome.",
    );
    assert_eq!(chat.ran(), ["book_demo(email=kim@example.org, name=Kim Park, slot=2026-06-11T14:00:00)"]);
}

#[test]
fn the_request_is_understood_however_it_is_put() {
    let table = "
        I'd like a demo => book_demo
        can I get a demo? => book_demo
        schedule a demo => book_demo
        Could you set up a product demo for me? => book_demo
        hi, I want to see a demo => book_demo
        sign me up for a demo => book_demo
        book a demmo => book_demo
        book a slot on Friday => book_demo
        book me in for Friday at 3 => book_demo
        what's open on Friday? => find_open_slots
        any free slots tomorrow? => find_open_slots
        when are you available? => find_open_slots
        what times do you have on Friday? => find_open_slots
        which demo times are free? => find_open_slots
        where's my order? => track_order
        has order B-2041 shipped? => track_order
        track B-2041 => track_order
        I don't want a demo => ?
        cancel my order => ?
        cancel my demo => ?
        what's the weather like? => ?
        tell me a joke => ?";
    check_readings(table, |turn| Some(site().says(&[turn]).flow()?.name.as_str().into()));
}

#[test]
fn details_come_several_at_once_and_in_any_order() {
    let conversations = "
        book a demo | kim@example.org | my name is Kim Park | Thursday at 2
        book a demo | Thursday | 2 | Kim Park, kim@example.org
        book a demo | 2pm | Thursday | Kim Park kim@example.org
        book a demo for Thursday | 2 works | I'm Kim Park and my email is kim at example dot org
        book a demo for Kim Park | Thursday afternoon | at two | kim@example.org
        This is Kim Park (kim@example.org). Could I have a demo at 2 on Thursday?
        book a demo Thursday 2pm | kim@example.org, Kim Park
        book a demo Thursday 2pm | Kim Park kim at example dot org
        book a demo Friday at 2 | actually make it Thursday | Kim Park | kim@example.org
        book a demo Thursday at 3 | Kim Park | sorry, I meant 2 | kim@example.org
        book a demo | Thursday | I'm Kim Park | 2pm | kim@example.org
        book a demo Thursday at 2 | hmm, one sec | Kim Park | kim at example | kim@example.org";
    check_lines(conversations, |turns| {
        let chat = site().says(&turns.split(" | ").collect::<Vec<_>>()).says(&["yes"]);
        let is_booked =
            chat.ran() == ["book_demo(email=kim@example.org, name=Kim Park, slot=2026-06-04T14:00:00)"];
        (!is_booked).then(|| format!("{:?}", chat.said()))
    });
}

#[test]
fn a_correction_in_review_is_read_back() {
    let table = "
        make it 3 => Thursday, June 4, 2026 at 3:00 PM
        no, Friday => Friday, June 5, 2026 at 2:00 PM
        could we do half an hour later? => Thursday, June 4, 2026 at 2:30 PM
        same time next week => Thursday, June 11, 2026 at 2:00 PM
        my name is Kim Parker => Name: Kim Parker.
        it's Kim Parker, not Park => Name: Kim Parker.
        no, Kim Parker => Name: Kim Parker.
        change the name to Pat Lee please => Name: Pat Lee.
        use pat@example.org instead => Email: pat@example.org.
        we're a team of 30 => Team size: 11-50.";
    check_lines(table, |line| {
        let (turn, wanted) = line.split_once(" => ")?;
        let chat = in_review().says(&[turn]);
        (!chat.last_said().contains(wanted) || !chat.runs().is_empty()).then(|| chat.last_said().into())
    });
}

#[test]
fn a_detail_that_is_called_wrong_is_asked_for_again() {
    check_dialogue(
        in_review(),
        "> the email is wrong
        What's the email?
        > pat@example.org
        Email: pat@example.org
        > that's not right
        What would you like to change?
        > the time
        What time on Thursday, June 4
        > 4
        Thursday, June 4, 2026 at 4:00 PM
        > can I change something?
        What would you like to change?
        > nothing, it's fine
        Shall I go ahead?
        > yes
        Done.",
    );
}

#[test]
fn a_suggestion_is_taken_by_its_place_or_its_hour() {
    let table = "
        the first one => 2026-06-04T10:00:00
        I'll take the second => 2026-06-04T13:00:00
        last one please => 2026-06-04T15:30:00
        the earliest => 2026-06-04T10:00:00
        1 works => 2026-06-04T13:00:00
        the 3:30 one => 2026-06-04T15:30:00
        the morning one => 2026-06-04T10:00:00
        the afternoon one => ?
        whenever => 2026-06-04T10:00:00
        how about 4 instead? => 2026-06-04T16:00:00
        Friday at 10 then => 2026-06-05T10:00:00
        not the first one => ?
        none of those => ?
        yes => ?";
    check_readings(table, |turn| site().says(&["book a demo Thursday at 11", turn]).held("slot"));
}

#[test]
fn a_lookup_is_answered_in_the_middle_of_a_booking() {
    let chat = check_dialogue(
        site(),
        "> I'd like to book a demo
        What day and time
        > what's open on Friday?
        10:00 and 1:00 are open. | What day and time
        > and on Monday?
        10:00 and 1:00 are open. | What day and time
        > 10 then
        What's the name?
        > by the way, where is my order?
        What's the order number?
        > B-2041
        It arrives tomorrow. | What's the name?
        > Kim Park, kim@example.org
        Monday, June 8, 2026 at 10:00 AM
        > what else is free that day?
        10:00 and 1:00 are open. | shall I go ahead?
        > yes
        Done.",
    );
    let lookups = ["find_open_slots(date=2026-06-05)", "find_open_slots(date=2026-06-08)"];
    assert_eq!(chat.ran()[..2], lookups);
    assert_eq!(chat.ran()[2..4], ["track_order(order_number=B-2041)", lookups[1]]);
}

#[test]
fn a_booking_goes_on_from_the_day_that_was_looked_up() {
    let chat = site().says(&["what's open on Friday?", "how about Monday?", "book the 10am"]);
    assert_eq!(chat.held("slot"), Some("2026-06-08T10:00:00".into()));
}

#[test]
fn a_yes_with_a_question_books_and_answers() {
    let chat = in_review().says(&["Yes. And where is my order B-2041?"]);
    assert_eq!(chat.runs().len(), 2, "{:?}", chat.said());
    assert_eq!(chat.ran()[1], "track_order(order_number=B-2041)");
}

#[test]
fn it_says_what_it_can_do_when_asked_or_when_it_cannot_help() {
    check_lines("what can you do?\nhelp\nhello\nWhat can you help me with today?\nsing me a song", |turn| {
        let chat = site().says(&[turn]);
        let lists_all =
            ["Book demo", "Find open slots", "Track order"].map(|title| chat.last_said().contains(title));
        lists_all.contains(&false).then(|| chat.last_said().into())
    });
    check_dialogue(site().says(&["book a demo"]), "> what can you do?\nTrack order | What day and time");
}

#[test]
fn the_user_can_back_out_at_any_question() {
    check_lines("never mind\ncancel\ncancel the demo\nI don't want a demo after all\nstop please", |turn| {
        let chat = site().says(&["book a demo Thursday at 2", turn]);
        (chat.place() != ("book_demo", Stage::Cancelled)).then(|| chat.last_said().into())
    });
}

#[test]
fn half_of_a_day_and_time_outlasts_what_is_said_between() {
    check_dialogue(
        site(),
        "> could I get a demo sometime next week
        What day and time would you like?
        > maybe Tuesday? I'm free then
        What time on Tuesday, June 9
        > I'm Kim Park by the way
        What time on Tuesday, June 9
        > bananas
        Sorry | What time on Tuesday, June 9
        > in the evening
        What time on Tuesday, June 9
        > 7 I guess
        What's the email?
        > why do you need that?
        I can't go on without that | What's the email?
        > kim@example.org
        Tuesday, June 9, 2026 at 7:00 PM",
    );
}

#[test]
fn a_read_back_that_was_missed_is_said_again_in_full() {
    check_lines("what?\nsorry?\ncan you repeat that\nI didn't catch that", |turn| {
        let chat = in_review();
        let said = chat.said().to_vec();
        let chat = chat.says(&[turn]);
        (chat.said()[said.len()..] != said[said.len() - 1..]).then(|| chat.last_said().into())
    });
}

#[test]
fn the_user_can_start_over_or_turn_every_suggestion_down() {
    let chat = check_dialogue(
        in_review(),
        "> let's start again
        What day and time
        > Thursday at 11
        How about
        > none of those work
        What day and time
        > Friday at 2
        What's the name?",
    );
    assert_eq!(chat.held("email"), None);
}
