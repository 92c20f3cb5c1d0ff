//! No text panics a reader or the assistant, and none runs an action that was not read back.

use avatar_actions_core::{
    Args, DateTime, ErrorCode, Param, ParamType, Stage,
    declaration::Declaration,
    english::English,
    reader::{Reader, Situation},
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    bank_app, clinic, consent, demo,
    kit::{Talk, now},
    payment,
};

const SENTENCES: [&str; 14] = [
    include_str!("sentences/money.txt"),
    include_str!("sentences/periods.txt"),
    include_str!("sentences/lengths.txt"),
    include_str!("sentences/corrections.txt"),
    include_str!("sentences/flags.txt"),
    include_str!("sentences/yes.txt"),
    include_str!("sentences/not_yes.txt"),
    include_str!("sentences/days.txt"),
    include_str!("sentences/times.txt"),
    include_str!("sentences/moments.txt"),
    include_str!("sentences/numbers.txt"),
    include_str!("sentences/emails.txt"),
    include_str!("sentences/phones.txt"),
    include_str!("sentences/names.txt"),
];

const EDITS: &str = "add 3 lamps and remove the second line , swap desks for chairs no desks just 2 more logos at 50 \
    each change the city to Leeds line 1 the last one instead of everything but reference INV-2 the address is wrong";

/// Runs of words that the grammar knows, spliced with any characters and numbers.
fn text() -> impl Strategy<Value = String> {
    let words: Vec<&str> =
        SENTENCES.iter().chain(&[EDITS]).flat_map(|table| table.split_whitespace()).collect();
    let piece = prop_oneof![
        6 => (0..words.len() - 4, 1..5_usize).prop_map(move |(at, length)| words[at..at + length].join(" ")),
        1 => vec(any::<char>(), 1..4).prop_map(String::from_iter),
        1 => (any::<u64>(), 0..64_u32).prop_map(|(number, shift)| (number >> shift).to_string()),
    ];
    let joint = select(&[" ", " ", " ", "", ", ", "-", ".", ":", "/", "'", "@", "\"", "|", ";", " um "][..]);
    vec((piece, joint), 0..8)
        .prop_map(|parts| parts.into_iter().map(|(piece, joint)| piece + joint).collect())
}

/// The ends of the calendar are where its arithmetic fails.
fn any_now() -> impl Strategy<Value = DateTime> {
    let edges = ["0001-01-01T00:00:00", "2028-02-29T23:59:59", "9999-12-31T23:59:59"];
    select(edges.iter().filter_map(|edge| edge.parse().ok()).chain([now()]).collect::<Vec<_>>())
}

/// Quick and seeded, unless `PROPTEST_CASES` asks for a longer run.
fn config(cases: u32) -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    match std::env::var_os("PROPTEST_CASES") {
        Some(_) => config,
        None => ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), ..config },
    }
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn any_text_gives_valid_values_or_none(text in text(), label in text(), now in any_now()) {
        use ParamType::{Boolean, Date, DateRange, DateTime, Duration, Email, Number, Phone, String, Time};
        let situation = Situation { now, language: "en", locale: &label };
        let typed = [String, Email, Phone, Date, Time, DateTime, Number, Boolean, DateRange, Duration];
        let mut action = Declaration::new("do_it", &label);
        action.params.extend(typed.map(|kind| Param::new("detail", kind).label(&label)));
        action.params.push(Param::choice("choice", [&label, "1-10"]));
        action.params.push(Param::money("sum", ["EUR", "JPY", "USD", "CAD"]));
        action.params.push(Param::list("choices", Param::choice("choice", [&label, "ham"])));
        for param in &action.params {
            English.misfit(&text, param, situation);
            let bare = English.bare_answer(&text, param, situation);
            for value in English.values(&text, param, situation).into_iter().chain(bare) {
                prop_assert_eq!(param.accept(&value), Some(value));
            }
            English.source(&text, situation).backs_up(param, &label);
        }
        English.stance(&text, &action, &Args::new(), situation);
        English.currencies(&text, situation);
        English.backs_out(&text, action.params.first(), situation);
        English.asks_to_submit(&text, situation);
    }

    /// The words come from no table, so only a grammar of what a yes is can pass.
    #[test]
    fn a_yes_with_any_unknown_word_in_it_runs_nothing(
        yes in select(&["yes", "ok", "go ahead", "that is right", "Sounds good, thanks"][..]),
        word in "[bcdfgkpqxz][aeiou][jqvxz]{2,3}[aeiou]?",
        joint in select(&[" ", ", ", ". ", ", to ", " for "][..]),
        review in select(&consent::REVIEWS[..]),
        comes_first: bool,
    ) {
        let (_, review) = review;
        let reply = if comes_first { [&word, joint, yes].concat() } else { [yes, joint, &word].concat() };
        prop_assert_eq!(review().says(&[yes]).runs().len(), 1);
        prop_assert!(review().says(&[&reply]).runs().is_empty(), "{}", reply);
    }

    #[test]
    fn any_conversation_runs_only_what_was_read_back(app in 0..8, start in 0..=3_usize, turns in vec(text(), 1..5)) {
        let (chat, opening) = match app {
            0 => (demo::site(), ["book a demo", "Thursday at 2", "Kim Park, kim@example.org"]),
            1 => (clinic::clinic(), ["book Dr Osei", "Thursday at 2", "a cough"]),
            2 => (bank_app::bank(), ["pay Acme", "the GmbH", "40 euros"]),
            3 => (bank_app::bank(), ["invoice Birch", "2 logos at 50 and a site", "900"]),
            4 => (bank_app::shop(), ["book a room", "from Friday", "Monday, for 2"]),
            5 => (bank_app::shop(), ["order furniture", "2 desks and some chairs", "8"]),
            6 => (bank_app::shop(), ["tag a photo", "beach and sun", "add sea"]),
            _ => (payment::wallet(), ["send money", "40 to Sam", "savings"]),
        };
        let turns: Vec<&str> = turns.iter().map(String::as_str).collect();
        let chat = chat.says(&opening[..start]).says(&turns);
        let lookups = ["find_open_slots", "track_order", "check_balance", "show_statement"];
        for run in chat.runs().iter().filter(|run| !lookups.contains(&run.name.as_str())) {
            prop_assert!(chat.reports().iter().any(|flow| flow.stage == Stage::Review && flow.args == run.args));
        }
    }
}

#[test]
fn a_turn_of_4000_characters_is_read_and_a_longer_one_is_refused() {
    let turn = |length: usize| format!("{:…>length$}", " book a demo");
    assert_eq!(demo::site().says(&[&turn(4000)]).place(), ("book_demo", Stage::Collecting));

    let chat = demo::site().says(&[&turn(4001)]);
    assert!(chat.flow().is_none());
    assert_eq!(chat.errors()[0].code, ErrorCode::InvalidInput);
    assert!(chat.errors()[0].to_string().contains("4,000"));
}
