//! Amounts of money. One that does not fit is offered all the same, so that it is refused with its cause.

use serde_json::{Value, json};

use super::{
    count::is_pronoun,
    quantity::is_whole,
    target::{CLEAR, CUED, Candidate, Target},
};
use crate::{
    Decimal, Param,
    english::grammar::{
        Cursor, Entity, Sentence, Span, Token,
        currency::{Currency, currency},
        day::starts_day,
        number::{Amount, amount},
        units::unit,
    },
    phrase::Phrase,
};

pub fn candidates(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    if !target.may_change(sentence) {
        return Vec::new();
    }
    // The "in pounds" of "50 tomorrow, in pounds".
    let apart = currencies(sentence).into_iter().filter(|(span, _)| {
        let is_text = sentence.at(span.start).back_over("is|:").follows_if(|word| target.labels.has(word));
        // One in quotes is a text, or a field of JSON that goes with the amount beside it.
        !sentence.is_mentioned(span.start) && !is_text && !sentence.at(span.start).follows("\"")
    });
    let (spans, apart): (Vec<_>, Vec<_>) = apart.unzip();
    let apart = apart.into_iter().reduce(Currency::and);
    let has_unknown = apart.is_none() && sentence.places().any(|c| may_be_currency(sentence, c, target));
    let mut candidates = Candidate::each(sentence, &|entity, span| {
        let Entity::Number(amount) = *entity else { return None };
        let rank = rank(sentence, span, amount, target)?;
        // "50 euros in pounds" asks for a conversion.
        let is_converted =
            amount.currency.zip(apart).is_some_and(|(said, apart)| said.and(apart).0.is_empty());
        let is_open = is_converted || has_unknown && !amount.is_money;
        let narrowed = amount.currency.map(|said| apart.map_or(said, |apart| said.and(apart)));
        let amount = Amount { currency: narrowed.or(apart), ..amount };
        let value = amount.exact.filter(|_| !is_open && stands_alone(sentence, span, amount, target));
        Some((value.map_or(Value::Null, |exact| written(exact, code(amount, target), target)), rank))
    });
    for candidate in candidates.iter_mut().filter(|it| it.value.is_null()) {
        // What made it unclear is quoted with it.
        let (before, after) = (sentence.at(candidate.span.start), sentence.at(candidate.span.end));
        let lead = usize::from(before.follows("add|another|by|twice|double"))
            + 2 * usize::from(before.follows("than|of|to|or|-"));
        candidate.span.start = before.behind(lead).at;
        candidate.span.end += usize::from(after.sees_noun());
    }
    if candidates.is_empty() {
        candidates.extend(
            spans.last().zip(apart).and_then(|(span, said)| new_currency(sentence, span, said, target)),
        );
    }
    candidates
}

/// The bare number of "at 80" or "for 200", which could otherwise be an hour or a count.
pub fn price(sentence: &Sentence, mut c: Cursor, target: &Target) -> Option<Candidate> {
    let start = c.at;
    c.follows("at|@|for").then_some(())?;
    let amount = amount(&mut c, sentence.situation.locale).filter(|it| !it.is_money)?;
    let is_whole = !c.digits_go_on() && stands_alone(sentence, &(start..c.at), amount, target);
    is_whole.then_some(Candidate::new(start..c.at, written(amount.exact?, code(amount, target), target), 0))
}

/// The clean amount, or why it will not do.
pub fn vet(param: &Param, value: &Value) -> Result<Value, Phrase> {
    if let Some(codes) = value["currency"].as_array() {
        return Err(Phrase::new("unclear.currency").with("currencies", codes.clone()));
    }
    // Read as a card's field is, since "1.250" may be meant as more than a thousand.
    param.read(value, "en").map_err(|problem| problem.phrase)
}

/// Each currency that the turn names and does not rule out.
pub fn currencies(sentence: &Sentence) -> Vec<(Span, Currency)> {
    let (mut c, mut named) = (sentence.at(0), Vec::new());
    while !c.is_done() {
        let start = c;
        let lead = start.back_over("in|the");
        let said = currency(&mut c);
        // "Euro Car Parts", "pay Sterling 50", "for the euro trip"
        let is_name = c.at == start.at + 1
            && !start.follows("in|to|it|that")
            && start.at > 0
            && start.sees_if(|it| it.capital && !it.is_upper)
            || c.sees_if(Token::is_proper)
                && !start.follows("in")
                && !starts_day(c)
                && !sentence.is_mentioned(start.at)
            || start.follows("the|a|my") && c.sees_noun();
        match said {
            Some(_) if is_name || lead.follows("not|instead of|rather than|from") => {}
            // In "Jamaican dollars" the unknown word says which.
            Some(_) if start.follows_if(is_nation) => named.push((start.at..c.at, Currency(""))),
            Some(said) => named.push((start.at..c.at, said)),
            None => c.at += 1,
        }
    }
    named
}

/// "Make that pounds". With no amount in hand, the currency is offered alone.
fn new_currency(sentence: &Sentence, span: &Span, said: Currency, target: &Target) -> Option<Candidate> {
    let held = target.held.as_ref().and_then(|held| held["amount"].as_str()?.parse::<Decimal>().ok());
    let is_conversion = sentence.has("convert|equivalent|worth|exchange|rate|how much");
    let has_digits = sentence.at(span.start).follows_if(|it| it.number.is_some());
    let currency = among(said, target);
    let value = held.map_or(json!({ "currency": currency }), |it| written(it.normalize(), currency, target));
    (!is_conversion && !has_digits).then(|| Candidate::new(span.clone(), value, CLEAR))
}

/// Whether a word is shaped like "Jamaican" or "Kuwaiti".
fn is_nation(word: &Token) -> bool {
    word.is_content()
        && word.word.len() > 4
        && ["an", "ese", "ish", "i"].iter().any(|it| word.word.ends_with(it))
}

/// The "bitcoin" of "send 50 to Dana in bitcoin".
fn may_be_currency(sentence: &Sentence, c: Cursor, target: &Target) -> bool {
    let is_unknown = |word: &Token| word.is_content() && !word.capital && !target.labels.has(word);
    c.follows("in")
        && c.sees_if(is_unknown)
        && !c.sees("total|full|cash|advance|time|fact|case")
        && !sentence.is_mentioned(c.at)
}

fn written(amount: Decimal, currency: Value, target: &Target) -> Value {
    let value = json!({ "amount": amount.to_string(), "currency": currency });
    vet(target.param, &value).unwrap_or(value)
}

fn held_code<'a>(target: &'a Target) -> Option<&'a str> {
    target.held.as_ref()?["currency"].as_str()
}

fn code(amount: Amount, target: &Target) -> Value {
    let Some(said) = amount.currency else {
        let mut own = held_code(target).into_iter().chain(target.param.currencies.iter().map(String::as_str));
        // Yen and pounds have no cents.
        let has_cents = |code: &&str| *code == "EUR" || Currency::DOLLAR.can_be(code) || *code == "ZAR";
        return if amount.is_money { own.find(has_cents) } else { own.next() }.unwrap_or("?").into();
    };
    among(said, target)
}

/// The one of the param's currencies that `said` means, or a list if it could mean several.
fn among(said: Currency, target: &Target) -> Value {
    let fitting: Vec<_> = target.param.currencies.iter().filter(|code| said.can_be(code)).cloned().collect();
    match (&fitting[..], held_code(target).filter(|code| said.can_be(code))) {
        (_, Some(held)) => held.into(),
        ([], _) => "?".into(),
        ([only], _) => only.as_str().into(),
        _ => fitting.into(),
    }
}

fn rank(sentence: &Sentence, span: &Span, amount: Amount, target: &Target) -> Option<i32> {
    let (before, after) = (sentence.at(span.start), sentence.at(span.end));
    let label = before.back_over("is|to|of|be|should|:|=").previous();
    let is_labelled = label.is_some_and(|label| target.names.has(label));
    if amount.is_money {
        return Some(CLEAR + CUED + i32::from(is_labelled));
    }
    // With no currency, a lone "one" is hardly ever a sum.
    let is_other = is_pronoun(before)
        || span.len() == 1 && before.sees("one") && !target.is_asked()
        || before.follows("#|no .|number|ending|ending in|invoice|order|account|line|ref")
        || before.follows_if(|word| target.labels.has(word) && !word.capital && !target.topic.has(word))
        || before.follows("the|on") && !is_labelled
        || unit(&mut { after }).is_some() && !target.is_asked();
    // An amount with a word after it yields to a param that counts such things.
    let is_counted = after.sees_noun() && !is_harmless(after, target);
    let is_sent = before.follows("pay|send|transfer|it|that") || before.follows_if(|it| it.capital);
    let rank = if is_counted { i32::from(is_sent) - 1 } else { -2 * i32::from(before.follows("at")) };
    (!is_other || is_labelled).then_some(if is_labelled { CUED } else { rank })
}

/// Whether the word after an amount is plainly no currency or scale.
fn is_harmless(after: Cursor, target: &Target) -> bool {
    after.sees("ref|each|apiece|per|total|asap|right|straight|due|using|back|over")
        || after.sees_if(|word| target.labels.has(word) && word.word.len() > 3)
}

fn stands_alone(sentence: &Sentence, span: &Span, amount: Amount, target: &Target) -> bool {
    let (before, after) = (sentence.at(span.start), sentence.at(span.end));
    // "Half that" is no fifty cents.
    let is_part = !amount.is_money
        && amount.value < 1.0
        && sentence.slice(span.clone()).iter().all(|it| !it.is(".|,|point|0"));
    let is_share =
        before.follows("twice|double|half|half of|% of|percent of|third of|quarter of|at least|up to");
    let has_stray_sign = |mark: &Token| mark.word.starts_with(|c| matches!(c, '¢'..='¥' | '₠'..='⃀'));
    let is_touched = match amount.currency.filter(|_| amount.is_money) {
        None => after.sees_noun() && !is_harmless(after, target) || after.sees("us"),
        Some(said) => {
            said.0.contains('|')
                && (after.ahead(after.sees(",|(").into()).sees_if(|it| it.capital && is_nation(it))
                    || after.sees("millions|thousands"))
        }
    };
    let has_sign = before.follows_if(has_stray_sign)
        || sentence.at(span.end).sees_if(has_stray_sign)
        || before.follows("-") && !amount.is_money && !before.behind(1).follows_if(Token::is_word);
    !(is_share || is_touched || is_part || has_sign) && is_whole(sentence, span, target)
}
