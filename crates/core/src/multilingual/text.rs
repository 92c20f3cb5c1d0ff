//! Names, addresses, phone numbers and other text.

use super::{
    calendar::day,
    clock::{Sign, time},
    intent::Wording,
    lexicon::Token,
    sentence::{Cursor, Sentence},
    words::Kind,
};
use crate::{
    Param, Tense,
    declaration::readable,
    language::vocabulary::{Meaning, Meaning::*},
};

const NAME_TOKENS: usize = 8;
/// What is said to an assistant, and is no part of a name.
const TALK: [Meaning; 12] =
    [Yes, WeakYes, No, Not, BackOut, MoreTime, Thanks, Greeting, Help, Want, Change, Question];

/// Whether it is the user's own name.
pub fn is_name(param: &Param) -> bool {
    let name = readable(&param.name).to_lowercase();
    param.autocomplete.as_deref() == Some("name") || matches!(name.as_str(), "name" | "full name")
}

pub fn is_recipient(param: &Param) -> bool {
    matches!(param.name.as_str(), "to" | "payee" | "recipient")
}

/// A name, up to where the sentence goes on with something else.
pub fn name<'a>(c: &mut Cursor<'a>) -> Option<&'a str> {
    let start = c.at;
    while c.peek().is_some() && (c.at == start || !ends_name(*c)) {
        let is_part = |it: &Token| {
            let is_talk = it.means_any(&TALK) && !(it.is_capital && c.at > start);
            !is_talk
                && (matches!(it.kind, Kind::Word | Kind::Spelled | Kind::Ordinal)
                    || it.is_mark(".,") && c.at > start)
        };
        (c.at - start < NAME_TOKENS && c.sees_if(is_part)).then(|| c.at += 1)?;
    }
    Some(c.sentence.quote(start..c.at)).filter(|name| !name.is_empty())
}

fn ends_name(c: Cursor) -> bool {
    let goes_on = c.next().sees_if(|next| next.is_unknown() && next.is_capital);
    let starts_moment = || day(&mut { c }, Tense::Future).is_some() || time(&mut { c }, Sign::Unit).is_some();
    c.sees_if(|it| {
        it.kind == Kind::Address
            || it.means_any(&[Please, Thanks])
            || (it.kind == Kind::Mark || it.means(And)) && !goes_on
            || !it.is_capital && (is_deed(it) || starts_moment())
    })
}

/// A name that nothing announces must have a word that could be nothing else.
pub fn bare_name<'a>(c: &mut Cursor<'a>) -> Option<&'a str> {
    let start = c.at;
    let name = name(c)?;
    let tokens = &c.sentence.tokens[start..c.at];
    let has_deed = tokens.iter().chain(c.peek()).any(is_deed);
    (tokens.iter().any(Token::is_unknown) && !has_deed && !c.sentence.is_question()).then_some(name)
}

fn is_deed(token: &Token) -> bool {
    token.meanings.iter().any(|it| matches!(it, Verb(_)))
}

/// "Die Referenz ist", "référence :".
pub fn label_cue(c: &mut Cursor, label: &Wording) -> Option<()> {
    c.take(|it| label.has(it))?;
    while c.take(|it| label.has(it)).is_some() || c.next().sees_if(|it| label.has(it)) && c.eat(Filler) {}
    c.need(Is).inspect(|()| _ = c.eat_mark(":"))
}

/// All that is left of the turn, less a full stop.
pub fn rest<'a>(c: &mut Cursor<'a>) -> Option<&'a str> {
    let text = c.sentence.quote(c.at..c.end).trim_end_matches('.');
    c.at = c.end;
    (!text.is_empty()).then_some(text)
}

/// "A-1042": capitals that are joined to digits.
pub fn code<'a>(c: &mut Cursor<'a>) -> Option<&'a str> {
    let start = c.at;
    c.take(|it| it.is_capital && !it.is_glued)?;
    while c.take(|it| it.is_glued && (it.kind != Kind::Mark || it.is_mark("-/"))).is_some() {}
    let has_digits = c.sentence.tokens[start..c.at].iter().any(|it| it.kind == Kind::Digits);
    has_digits.then(|| c.sentence.quote(start..c.at))
}

/// The answer to a question for free text, unless the turn is a question, or talk and nothing else.
pub fn answer<'a>(sentence: &'a Sentence, label: &Wording) -> Option<&'a str> {
    let mut c = sentence.at(0);
    let cued = c.attempt(|c| {
        c.eat(Filler);
        label_cue(c, label)?;
        rest(c)
    });
    let is_answer = !sentence.is_question() && !sentence.is_only(&TALK, &[Filler]);
    cued.or(Some(sentence.text.trim())).filter(|_| is_answer)
}

/// An address with a stray space would be taken in part, so none may touch a dot or another address.
pub fn email(c: &mut Cursor) -> Option<String> {
    let follows_part = c.at > 1
        && c.previous()?.is_mark("._-")
        && c.sentence.at(c.at - 2).sees_if(|it| it.is_unknown() && !it.is_capital);
    let address = c.take(|it| it.kind == Kind::Address && !follows_part)?;
    Some(c.sentence.text[address.bytes.clone()].to_owned())
}

/// "Ada Punkt Lovelace at example Punkt com", where the words take turns with the marks.
pub fn dictated_email(c: &mut Cursor) -> Option<String> {
    let mut address = String::new();
    loop {
        let start = c.at;
        c.take(|it| it.kind != Kind::Mark)?;
        while c.take(|it| it.is_glued && (it.kind != Kind::Mark || it.is_mark(".-_"))).is_some() {}
        address.push_str(c.sentence.quote(start..c.at).trim_end_matches('.'));
        match c.take(|it| it.means_any(&[AtSign, Dot])) {
            Some(mark) => address.push(if mark.means(AtSign) { '@' } else { '.' }),
            None => return (address.contains('@') && c.peek().is_none()).then(|| address.to_lowercase()),
        }
    }
}

pub fn phone(c: &mut Cursor) -> Option<String> {
    let mut number = if c.eat_mark("+") { "+" } else { "" }.to_owned();
    let group = |c: &mut Cursor| {
        c.eat_mark(")");
        c.eat_mark("(-./");
        c.take(Token::is_cardinal).map(|it| it.digits.clone())
    };
    while let Some(digits) = c.attempt(group) {
        // The "(0)" after a country's code is not dialled.
        if !(number.starts_with('+') && digits == "0" && c.sees_if(|it| it.is_mark(")"))) {
            number.push_str(&digits);
        }
    }
    (number.len() >= 5).then_some(number)
}
