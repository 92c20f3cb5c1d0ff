//! The forms that a value can have in a turn, in the order in which they claim its words.

use serde_json::Value;

use super::{
    amounts, calendar,
    clock::{self, Sign},
    lexicon::Token,
    sentence::Cursor,
    slot::{Said, Slot},
    text,
    words::Kind,
};
use crate::{DateRange, DateTime, Decimal, ParamType, language::vocabulary::Meaning};

/// Reads a value for the slot, if that takes the form.
pub type Form = fn(&mut Cursor, &Slot) -> Option<Said>;

pub const WORDS: [Form; 4] = [email, announced_text, choice, flag];

/// Those with a sign of their own come first, and bare numbers last.
pub const QUANTITIES: [Form; 10] = [
    period,
    money,
    soon,
    |c, slot| time(c, slot, Sign::Clear),
    day,
    duration,
    |c, slot| time(c, slot, if slot.is_asked { Sign::None } else { Sign::Unit }),
    bare_day,
    phone,
    bare_number,
];

fn takes(slot: &Slot, kinds: &[ParamType]) -> Option<()> {
    kinds.contains(&slot.item().kind).then_some(())
}

fn whole(value: impl Into<Value>) -> Said {
    Said::Whole(value.into())
}

fn email(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Email])?;
    let is_answer = slot.is_asked && (c.at == 0 || c.follows(Meaning::Is));
    c.attempt(text::email).or_else(|| is_answer.then(|| text::dictated_email(c))?).map(whole)
}

fn announced_text(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::String])?;
    let is_labelled = c.attempt(|c| text::label_cue(c, &slot.label)).is_some();
    let text = if text::is_name(slot.param) {
        let is_answer = slot.is_asked && c.at == 0;
        // "Ich bin müde" gives no name, and "ich bin Kunde" must not replace one.
        let may_introduce = slot.is_asked || slot.held.is_none() && c.next().sees_if(|it| it.is_capital);
        if is_labelled || c.eat(Meaning::NameIs) || may_introduce && c.eat(Meaning::IAm) {
            text::name(c)
        } else {
            is_answer.then(|| text::bare_name(c))?
        }
    } else if text::is_recipient(slot.param) {
        let is_cued =
            is_labelled || c.eat(Meaning::Recipient) && c.sees_if(|it| it.is_capital && it.is_unknown());
        is_cued.then(|| text::name(c))?
    } else if is_labelled {
        c.attempt(text::code).or_else(|| text::rest(c))
    } else {
        text::code(c)
    };
    text.map(whole)
}

fn choice(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Enum])?;
    slot.named_choice(c).map(Said::Whole)
}

/// "Mit Versicherung", "sans assurance".
fn flag(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Boolean])?;
    let is_on = c.eat(Meaning::With);
    (is_on || c.eat(Meaning::Without)).then_some(())?;
    c.eat(Meaning::Filler);
    c.take(|it| slot.label.has(it)).map(|_| whole(is_on))
}

/// A word that is not known may bound a quantity or be a part of it: "*maximal* 2 Stunden", "*zweihundertt* fünfzig".
fn apart<'a, T>(
    c: &mut Cursor<'a>,
    slot: &Slot,
    rule: impl FnOnce(&mut Cursor<'a>) -> Option<T>,
) -> Option<T> {
    let start = *c;
    let is_foreign = |at: Option<usize>| at.is_some_and(|at| !slot.label.has(&start.sentence.tokens[at]));
    rule(c).filter(|_| !is_foreign(start.unknown_before()) && !is_foreign(c.unknown_after()))
}

fn period(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::DateRange])?;
    let (start, end) = apart(c, slot, |c| calendar::period(c, slot.item().tense))?;
    DateRange::new(start.into(), end.into()).ok().map(whole)
}

fn money(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Money])?;
    let (amount, codes) = apart(c, slot, amounts::money)?;
    is_plain(amount).then_some(Said::Money(amount, codes))
}

/// "1,250" is a thousand and more to some, even where the comma is the decimal mark.
fn is_plain(amount: Decimal) -> bool {
    amount.scale() != 3
}

fn time(c: &mut Cursor, slot: &Slot, sign: Sign) -> Option<Said> {
    takes(slot, &[ParamType::Time, ParamType::DateTime])?;
    let (time, is_next_day) = clock::time(c, sign)?;
    // People mean either of two days by "Friday night at one".
    (!is_next_day || slot.item().kind == ParamType::Time).then(|| Said::Time(time.into()))
}

fn soon(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Time, ParamType::DateTime])?;
    let moment = DateTime::from(apart(c, slot, clock::soon)?);
    Some(if slot.item().kind == ParamType::Time { whole(moment.time()) } else { whole(moment) })
}

fn day(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Date, ParamType::DateTime])?;
    calendar::day(c, slot.item().tense).map(|day| Said::Day(day.into()))
}

fn bare_day(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Date]).filter(|()| slot.is_asked)?;
    calendar::bare_day(c, slot.item().tense).map(|day| Said::Day(day.into()))
}

fn duration(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Duration])?;
    apart(c, slot, amounts::duration).map(whole)
}

fn phone(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Phone])?;
    let is_evident = c.sees_if(|it| it.is_mark("+") || it.digits.starts_with('0'));
    (slot.is_asked || is_evident).then(|| text::phone(c))?.map(whole)
}

/// A noun after a number is its unit, so it must be the param's own.
fn bare_number(c: &mut Cursor, slot: &Slot) -> Option<Said> {
    takes(slot, &[ParamType::Number, ParamType::Money])?;
    let (start, is_article) = (*c, c.sees(Meaning::Filler));
    let number = apart(c, slot, amounts::number)?;
    let is_count = slot.item().kind == ParamType::Number;
    let is_own = |it: &Token| slot.label.has(it) || slot.item().range.is_some() && it.means(Meaning::Counted);
    let has_unit = is_count && c.take(is_own).is_some();
    let next = c.sentence.at(c.at).peek().filter(|it| it.kind != Kind::Mark && !it.means(Meaning::Please));
    let stands_alone = if is_article && c.at == start.at + 1 {
        slot.is_asked && next.is_none()
    } else {
        !next.is_some_and(|it| it.is_unknown() || it.means(Meaning::Counted))
    };
    (has_unit || stands_alone).then_some(())?;
    if is_count {
        serde_json::from_str(&number.normalize().to_string()).ok().map(Said::Whole)
    } else {
        is_plain(number).then(|| Said::Money(number, Vec::new()))
    }
}
