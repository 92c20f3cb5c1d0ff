//! Whether a turn is read in linear time: each shape of text at the longest length, beside an eighth of it.

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use avatar_actions_core::{
    Args, Language, Param, ParamType,
    testing::{Conversation, StandIn},
};

const LONG: usize = 4000;
const GROWTH: usize = 8;
/// Linear time gives 1 and quadratic time 8.
const GREATEST_RATIO: f64 = 2.0;
const ROUNDS: usize = 9;

/// Each is repeated to fill a turn. Most keep one rule of the grammar going for as long as it will.
const SHAPES: [&str; 36] = [
    "1,250.50 euros or ",
    "Canadian dollars ",
    "June 10 to 14 and ",
    "2 hours and ",
    "2 desks at 80, ",
    "add ham and tuna, no ",
    ", city Leeds ",
    "I would like to book a visit on Friday at 3 for two people, my name is Kim Park. ",
    "yes ",
    "yes, that is right and ",
    "Yes. What is the price and the address ",
    "yes and price ",
    "um, ",
    "a",
    "9",
    "é",
    "1 ",
    "1,",
    "1:1/",
    "one hundred and ",
    "oh double five ",
    "a dot ",
    "a at ",
    "a.b@",
    "A-1-",
    "Kim de ",
    "name is ",
    "Monday, no, ",
    "not Monday ",
    "the day after ",
    "at 3 or ",
    "grass, not clay, ",
    "\" ",
    "111 ",
    "am Freitag um 8 Uhr und ",
    "zweihundert und ",
];

fn app() -> Conversation {
    use ParamType::{Boolean, DateTime, Email, Number, Phone, String};
    let mut chat = Conversation::at("2026-06-02T09:00:00".parse().expect("a real time"));
    let params =
        [("name", String), ("slot", DateTime), ("people", Number), ("email", Email), ("phone", Phone)];
    let visit = StandIn::new().action("book_visit", "Book a visit.");
    let visit = params.into_iter().fold(visit, |visit, (name, kind)| visit.param(Param::new(name, kind)));
    chat.register(
        visit.param(Param::choice("surface", ["clay", "grass"])).param(Param::new("guide", Boolean)),
    );
    chat.register(
        StandIn::new().lookup("track_order", "Find an order.").param(Param::new("order_id", String)),
    );
    let item = Param::choice("product", ["desk", "chair"]);
    let line = Param::group("line", [item, Param::new("count", Number), Param::money("price", ["EUR"])]);
    let order = [
        Param::list("lines", line),
        Param::list("toppings", Param::choice("topping", ["ham", "onion"])),
        Param::group("address", [Param::new("street", String), Param::new("city", String)]),
        Param::money("budget", ["EUR", "USD"]),
        Param::new("stay", ParamType::DateRange),
        Param::new("length", ParamType::Duration),
    ];
    chat.register(
        order.into_iter().fold(StandIn::new().action("cater", "Cater."), |it, param| it.param(param)),
    );
    chat
}

/// With nothing open, asked for text, in review, and asked for rows.
fn stages(language: Language) -> [Conversation; 4] {
    let details = Args::new().with("name", "Kim Park").with("slot", "2026-06-04T14:00:00").with("people", 2);
    let details = details.with("email", "kim@example.org").with("phone", "2025550147");
    let (mut asking, mut reviewing) = (app(), app());
    asking.input("book_visit", Args::new());
    reviewing.input("book_visit", details.with("surface", "clay").with("guide", false));
    let mut listing = app();
    listing.input("cater", Args::new());
    [app(), asking, reviewing, listing].map(|mut chat| {
        chat.speak(language.clone(), language.tag());
        chat
    })
}

/// The time that a turn takes in each stage, for each of the two readers. The fastest round is the one that was least disturbed.
fn measure(shape: &str, repeats: usize) -> [Duration; 8] {
    let turn = shape.repeat(repeats);
    let mut fastest = [Duration::MAX; 8];
    for _ in 0..ROUNDS {
        for (mut chat, fastest) in
            [Language::english(), Language::de()].into_iter().flat_map(stages).zip(&mut fastest)
        {
            let start = Instant::now();
            chat.send(&turn);
            *fastest = start.elapsed().min(*fastest);
        }
    }
    fastest
}

/// A turn against eight actions of eight enums of twenty choices, each of this many words.
fn measure_choices(words: usize) -> Duration {
    let choice = |at| format!("{}{at}", "red green ".repeat(words / 2));
    let params = || (0..8).map(|at| Param::choice(&format!("shade{at}"), (0..20).map(choice)));
    let action = |at| {
        params().fold(StandIn::new().action(&format!("paint_{at}"), "Paint."), |it, param| it.param(param))
    };
    let rounds = (0..ROUNDS).map(|_| {
        let mut chat = Conversation::new();
        chat.register_all((0..8).map(action));
        chat.input("paint_0", Args::new());
        let start = Instant::now();
        chat.send(&"paint the red green one ".repeat(words * 5));
        start.elapsed()
    });
    rounds.min().unwrap_or_default()
}

fn main() -> ExitCode {
    println!("Time per character at {LONG} characters over that at an eighth of it, in the worst stage");
    let mut worst = 0.0_f64;
    for shape in SHAPES {
        let repeats = LONG / GROWTH / shape.chars().count();
        let (short, long) = (measure(shape, repeats), measure(shape, repeats * GROWTH));
        let growth = short.iter().zip(&long).map(|(short, long)| long.div_duration_f64(*short));
        let ratio = growth.fold(0.0, f64::max) / GROWTH as f64;
        let slowest = long.into_iter().max().unwrap_or_default();
        println!("{ratio:5.2} {:7.1} ms  {shape:.40}", slowest.as_secs_f64() * 1000.0);
        worst = worst.max(ratio);
    }
    let (short, long) = (measure_choices(4), measure_choices(4 * GROWTH));
    let ratio = long.div_duration_f64(short) / GROWTH as f64;
    println!("{ratio:5.2} {:7.1} ms  the turn and 1,280 choices, both grown", long.as_secs_f64() * 1000.0);
    worst = worst.max(ratio);
    println!("worst ratio {worst:.2}, of at most {GREATEST_RATIO}");
    if worst <= GREATEST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
