//! A value is taken whole or not at all, and what is left over is named.

use avatar_actions_core::{Args, Language, Param, ParamType, testing::Conversation};
use serde_json::Value;

use crate::kit::{Talk, check_dialogue, check_readings, done, now};

fn form(params: &[Param]) -> Conversation {
    let mut chat = Conversation::at(now());
    chat.register(
        params.iter().cloned().fold(done().action("pay_bill", "Pay a bill."), |it, param| it.param(param)),
    );
    chat
}

/// Answers the question for the first param, and gives every value that is then held.
#[track_caller]
fn check_from(params: &[Param], held: &Args, table: &str) {
    check_readings(table, |turn| {
        let mut chat = form(params);
        chat.input("pay_bill", held.clone());
        let chat = chat.says(&[turn]);
        let text = |value: Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let values: Vec<_> =
            params.iter().map(|param| chat.held(&param.name).map_or("?".into(), text)).collect();
        Some(values.join(" / ").into())
    });
}

#[track_caller]
fn check(params: &[Param], table: &str) {
    check_from(params, &Args::new(), table);
}

fn number(name: &str, description: &str) -> Param {
    Param::new(name, ParamType::Number).description(description)
}

#[test]
fn an_amount_is_read_with_its_sign_its_scale_and_its_currency() {
    let table = "
        three point four million => 3400000
        two million and a half => 2500000
        a euro twenty => 1.2
        €-35 => -35
        2 400 euros => 2400
        30-40 eur => ?
        30 to 40 => ?
        between 10 and 15 euros => ?
        20 or 30 => ?
        3 x 20 => ?
        60 pounds => ?
        give me 2 minutes => ?";
    check(&[number("amount", "In euros")], table);
}

#[test]
fn a_difference_is_no_new_amount() {
    let table = "add 15 => 40\nanother 5 => 40\n10 less => 40\nraise it by 20 => 40\nmake it 15 => 15";
    check_from(&[number("amount", "")], &Args::new().with("amount", 40), table);
}

#[test]
fn a_length_of_time_is_converted_and_other_units_are_not() {
    check(
        &[number("minutes", "")],
        "2 hours => 120\n2 hours 10 minutes => 130\nhalf an hour => 30\n45 => 45",
    );
    check(&[number("nights", "")], "two weeks => 14\n3 days => 3\na month => ?\n2 months => ?");
    check(&[number("weight", "In kg")], "12 kilos => 12\n12 lbs => ?\n12 pounds => ?");
}

#[test]
fn a_part_of_a_party_is_not_its_size() {
    check(
        &[number("guests", "")],
        "2 adults and 3 kids => ?\nme and 3 friends => ?\n5 guests => 5\n4 adults => 4",
    );
    check(&[number("adults", "")], "2 adults and 3 kids => 2");
}

#[test]
fn a_currency_beside_the_amount_is_the_choice() {
    let params = [
        Param::new("payee", ParamType::String),
        number("amount", ""),
        Param::choice("currency", ["EUR", "GBP", "dollars"]),
    ];
    let held = Args::new().with("payee", "Kim").with("amount", 40).with("currency", "EUR");
    check_from(
        &params,
        &held,
        "make it 60 pounds => Kim / 60 / GBP\n$5 => Kim / 5 / dollars\nmake it 9 yen => Kim / 40 / EUR",
    );
    let chat = form(&params).says(&["pay Dollar General 30 euros"]);
    assert_eq!(
        [chat.held("payee"), chat.held("currency")],
        [Some("Dollar General".into()), Some("EUR".into())]
    );
}

#[test]
fn english_scales_do_not_apply_elsewhere() {
    check_readings("2 mil => ?\n2 millones => ?\n1.250 => 1250\n1,5 => 1.5", |turn| {
        let mut chat = form(&[number("amount", "")]);
        chat.speak(Language::new("es"), "es-ES");
        chat.input("pay_bill", Args::new());
        chat.says(&[turn]).held("amount")
    });
}

#[test]
fn a_day_is_read_with_what_counts_from_it() {
    let table = "
        next year on October 12 => 2027-10-12
        3 business days from Thursday => ?
        I'm away until Monday => ?
        every Friday => ?";
    check(&[Param::new("due", ParamType::Date)], table);
}

#[test]
fn a_past_day_is_the_last_such_day() {
    let table = "
        Friday => 2026-05-29
        today => 2026-06-02
        the 20th => 2026-05-20
        December 3 => 2025-12-03
        June 2 => 2026-06-02
        4/18/45 => 1945-04-18";
    check(&[Param::new("bought", ParamType::Date).past()], table);
    check(&[Param::new("date_of_birth", ParamType::Date)], "3 May 88 => 1988-05-03\nMay 3 => ?");
}

#[test]
fn an_address_or_a_number_with_a_loose_piece_is_asked_for_again() {
    check(
        &[Param::new("email", ParamType::Email)],
        "ada. l@example.com => ?\nkim,p@example.org => ?\nuse k@example.org => k@example.org",
    );
    check(
        &[Param::new("phone", ParamType::Phone)],
        "415 555 0122 24/7 => 4155550122\n415 555 0122, no, 0199 => ?",
    );
}

#[test]
fn an_answer_for_text_is_uncut_and_gives_no_other_detail() {
    let table = "
        GB29 NWBK 6016 1331 9268 19 => GB29 NWBK 6016 1331 9268 19 / ?
        No. 4 Mill Lane, York YO1 7HH => No. 4 Mill Lane, York YO1 7HH / ?
        5 June Street, Leeds => 5 June Street, Leeds / ?
        Flat 2, The Old Mill, 14 March Road => Flat 2, The Old Mill, 14 March Road / ?
        it's 12 High St. please => 12 High St / ?
        reference 2026-09-09 => reference 2026-09-09 / ?
        Mill Lane on Friday => Mill Lane / 2026-06-05
        Friday => ? / 2026-06-05
        tell me the total => ? / ?
        is this safe? => ? / ?";
    check(&[Param::new("address", ParamType::String), Param::new("day", ParamType::Date)], table);
}

#[test]
fn a_labelled_text_runs_to_its_end() {
    let params = [
        number("amount", ""),
        Param::new("reference", ParamType::String).optional(),
        Param::new("day", ParamType::Date).optional(),
    ];
    let table =
        "reference: H1 licence fee => 40 / H1 licence fee / ?\nreference 2026-09-09 => 40 / 2026-09-09 / ?";
    check_from(&params, &Args::new().with("amount", 40), table);
}

#[test]
fn a_verbatim_answer_is_taken_as_it_is() {
    let table = "ok, pay me on Friday? => ok, pay me on Friday? / ?\nthanks! => thanks! / ?\ncancel => ? / ?";
    check(&[Param::new("memo", ParamType::String).verbatim(), Param::new("day", ParamType::Date)], table);
}

#[test]
fn a_remark_is_no_name() {
    let table = "talk to a human => ?\nexit => ?\nDifferent time => ?\nshow prices => ?\nkim park => kim park\nWill Book => Will Book\nmay chen => may chen";
    check(&[Param::new("name", ParamType::String)], table);
    let table = "Actually, Zoom please => Kim Park\nno, Pat Lee => Pat Lee";
    check_from(&[Param::new("name", ParamType::String)], &Args::new().with("name", "Kim Park"), table);
}

#[test]
fn each_end_of_a_transfer_follows_its_own_word() {
    let params = ["source", "destination"].map(|end| Param::choice(end, ["checking", "savings"]));
    check(&params, "to savings from checking => checking / savings\nto checking => ? / checking");
}

#[test]
fn a_no_is_never_read_as_a_yes() {
    let table = "No, I'd like to decline the insurance => false\nNo, I'd like to dodge the insurance => ?\nyes => true";
    check(&[Param::new("insurance", ParamType::Boolean)], table);
}

#[test]
fn a_choice_is_found_by_its_digits_an_alias_or_another_form_and_never_by_a_part() {
    let cards = |cards: &[&str]| [Param::choice("card", cards.iter().copied())];
    check(
        &cards(&["Visa 3005", "Visa 7719"]),
        "the card ending 7719 => Visa 7719\nthe one ending in 1111 => ?",
    );
    check(&cards(&["Visa ending 3005"]), "the card ending 7719 => ?");
    assert_eq!(form(&cards(&["Visa 3005"])).says(&["pay with card 7719"]).held("card"), None);
    check(
        &[Param::choice("period", ["Last quarter", "Last year"])],
        "this quarter => ?\nthe quarter => Last quarter",
    );
    let genre = Param::choice("genre", ["History", "Crime"]).alias("Crime", ["whodunnit"]);
    check(&[genre], "something historical => History\na whodunnit please => Crime");
}

#[test]
fn words_that_were_not_used_are_named() {
    check_dialogue(
        form(&[number("amount", "")]),
        "> pay 40 every month
        “every month”: this would happen only once | Amount: 40
        > make it 50 on Friday
        I haven't used “Friday” | Amount: 50
        > 60-70
        can't take “60-70” as one exact value | go ahead?",
    );
}

#[test]
fn each_part_of_a_name_follows_its_own_label() {
    let table = "
        First name Ada, last name Lovelace => Ada / Lovelace
        Last name Lovelace, first name Ada => Ada / Lovelace
        first name is Mary Ann and last name is van Dyke => Mary Ann / van Dyke
        my first name is Ada and my last name is Lovelace => Ada / Lovelace
        Ada, last name Lovelace => Ada / Lovelace";
    check(&["first_name", "last_name"].map(|name| Param::new(name, ParamType::String)), table);
    check(&[Param::new("name", ParamType::String)], "Ada, last name Lovelace => ?");
}

#[test]
fn a_condition_or_a_demand_is_named_and_a_courtesy_or_a_reason_is_not() {
    let table = "
        pay 40 euros unless he has already been paid => unless he has already been paid
        pay 40, and make sure there is a receipt => make sure there is a receipt
        if the parcel came, pay 40 => if the parcel came
        pay 40 if possible => ?
        pay 40 if that's alright => ?
        pay 40 if you don't mind => ?
        pay 40 if it's not too much trouble => ?
        pay 40, because the rent is due => ?
        make sure you pay 40 for the rent => ?";
    check_readings(table, |turn| {
        let chat = form(&[number("amount", "")]).says(&[turn]);
        assert_eq!(chat.held("amount"), Some(40.into()), "{turn}");
        Some(chat.said()[0].strip_prefix("I haven't used “")?.strip_suffix("”.")?.into())
    });
}
