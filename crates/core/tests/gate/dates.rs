//! The user's own day, wherever the session runs.

use avatar_actions_core::{Language, Stage, testing::Conversation, time::Zone};

use crate::support::*;

const HOUR: i64 = 3600;

/// In 2026 its clocks go forward on March 8 and back on November 1.
fn los_angeles() -> Zone {
    Zone::new(|at| if (1_772_964_000..1_793_523_600).contains(&at) { -7 * HOUR } else { -8 * HOUR })
}

fn auckland_in_winter() -> Zone {
    Zone::new(|_| 12 * HOUR)
}

fn at_utc(now: &str, zone: fn() -> Zone) -> Conversation {
    let mut chat = Conversation::at(now.parse().unwrap());
    chat.world().zone = zone;
    chat.register(booking());
    chat
}

#[test]
fn tomorrow_is_the_users_tomorrow() {
    let places = [
        ("2026-06-03T06:30", los_angeles as fn() -> Zone, "2026-06-02T23:30:00", "2026-06-03T14:00:00"),
        ("2026-06-02T12:30", auckland_in_winter, "2026-06-03T00:30:00", "2026-06-04T14:00:00"),
    ];
    for (now, zone, local, slot) in places {
        let mut chat = at_utc(now, zone);
        chat.send("Book a demo tomorrow at 2pm");
        assert_eq!(chat.detail("slot"), Some(&json!(slot)));

        let mut chat = with_model(at_utc(now, zone));
        chat.send("Book a demo tomorrow at 2pm");
        assert!(chat.request().instructions.contains(local));
        chat.answer([call("book_demo", json!({ "slot": "2026-06-05T14:00:00" }))]);
        assert_eq!(chat.detail("slot"), Some(&json!(slot)));
    }
}

#[test]
fn a_time_that_the_clocks_skip_is_asked_about() {
    let mut chat = at_utc("2026-03-01T12:00", los_angeles);
    chat.input("book_demo", args(details()).with("slot", "2026-03-08T02:30:00"));
    assert_eq!(
        chat.last_said(),
        "Sorry, the clocks go forward then, so that time doesn't exist. How about 3:30 AM on Sunday, March 8, 2026?"
    );
    assert!(chat.reports().iter().all(|flow| flow.stage == Stage::Collecting));
}

#[test]
fn the_edges_of_the_gap_and_a_repeated_hour_exist() {
    for slot in ["2026-03-08T01:59:59", "2026-03-08T03:00:00", "2026-11-01T01:30:00", "9999-12-31T23:59:59"] {
        let mut chat = at_utc("2026-03-01T12:00", los_angeles);
        chat.input("book_demo", args(details()).with("slot", slot));
        assert_eq!(chat.stage(), Some(Stage::Review), "{slot}");
    }
}

#[test]
fn bare_hours_years_and_numeric_dates_are_read_by_rule() {
    for (locale, when, slot) in [
        ("en-US", "Thursday at 6", "2026-06-04T18:00:00"),
        ("en-US", "Thursday at 7", "2026-06-04T07:00:00"),
        ("en-US", "March 3 at 9am", "2027-03-03T09:00:00"),
        ("en-US", "7/8 at 9am", "2026-07-08T09:00:00"),
        ("en-GB", "7/8 at 9am", "2026-08-07T09:00:00"),
        ("en-US", "23/8 at 9am", "2026-08-23T09:00:00"),
    ] {
        let mut chat = app([booking()]);
        chat.speak(Language::english(), locale);
        chat.send("Book a demo");
        chat.send(when);
        assert_eq!(chat.detail("slot"), Some(&json!(slot)), "{when}");
    }
}
