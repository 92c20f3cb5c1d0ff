//! No text panics the reader, and nothing that is added to a yes leaves it one.

use avatar_actions_core::{Args, DateTime, Param, ParamType, built_in, reader::Situation};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    LANGUAGES, app, booking, in_review,
    kit::{Talk, done, now},
};

/// Runs of one language's words, spliced with any characters and numbers.
fn text() -> impl Strategy<Value = (&'static str, String)> {
    select(&LANGUAGES[..]).prop_flat_map(|(locale, _, table)| {
        let words: Vec<_> = table.split_whitespace().collect();
        let piece = prop_oneof![
            6 => (0..words.len() - 4, 1..5_usize).prop_map(move |(at, length)| words[at..at + length].join(" ")),
            1 => vec(any::<char>(), 1..4).prop_map(String::from_iter),
            1 => (any::<u64>(), 0..64_u32).prop_map(|(number, shift)| (number >> shift).to_string()),
        ];
        let joint = select(&[" ", " ", " ", "", ", ", "-", ".", ":", "/", "'", "@"][..]);
        vec((piece, joint), 0..8).prop_map(move |parts| (locale, parts.into_iter().map(|(it, joint)| it + joint).collect()))
    })
}

fn params() -> Vec<Param> {
    use ParamType::*;
    let kinds = [String, Email, Phone, Date, Time, DateTime, Number, Boolean, DateRange, Duration];
    let plain = kinds.into_iter().enumerate().map(|(at, kind)| Param::new(&format!("detail{at}"), kind));
    plain
        .chain([Param::money("amount", ["EUR"]), Param::new("name", String), Param::new("born", Date).past()])
        .collect()
}

/// Quick and seeded, unless `PROPTEST_CASES` asks for a longer run.
fn config() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    match std::env::var_os("PROPTEST_CASES") {
        Some(_) => config,
        None => ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(19), ..config },
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_value_that_is_read_fits_its_param((locale, text) in text(), edge in 0..3_usize) {
        let edges = ["0001-01-01T00:00:00", "9999-12-31T23:59:59"];
        let now = edges.get(edge).map_or(now(), |edge| edge.parse::<DateTime>().unwrap());
        let (reader, situation) = (built_in::reader(Some(locale)), Situation { now, language: locale, locale });
        for param in params() {
            reader.source(&text, situation).backs_up(&param, "40 EUR");
            for value in reader.values(&text, &param, situation).into_iter().chain(reader.bare_answer(&text, &param, situation)) {
                prop_assert!(param.accept(&value).is_some(), "{value} for {}", param.name);
            }
        }
    }

    #[test]
    fn no_turn_runs_an_action_that_was_not_read_back((locale, text) in text(), first in 0..13_usize) {
        let params = params().into_iter().cycle().skip(first).take(5);
        let action = params.fold(done().action("act", "Act."), |action, param| action.param(param));
        let mut chat = app(locale, [action, booking("Demo")]).says(&[&text]);
        chat.input("act", Args::new());
        prop_assert!(chat.says(&[&text, &text]).runs().is_empty());
    }

    #[test]
    fn a_yes_with_a_number_or_a_strange_word_is_none(
        (locale, title, table) in select(&LANGUAGES[..]),
        which in any::<prop::sample::Index>(),
        more in "[0-9]{1,4}|x[a-z]{2,8}",
    ) {
        let yeses: Vec<_> = table.lines().find_map(|line| line.strip_prefix("yes: ")).unwrap().split(" | ").collect();
        for reply in [format!("{} {more}", which.get(&yeses)), format!("{more}, {}", which.get(&yeses))] {
            prop_assert!(in_review(app(locale, [booking(title)])).says(&[&reply]).runs().is_empty(), "{reply}");
        }
    }
}
