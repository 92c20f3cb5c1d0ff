//! Email addresses and phone numbers, typed or dictated.

use super::{
    cursor::Cursor,
    number::spoken_digits,
    token::{Kind, Token},
    words::FAULTS,
};
use crate::{Email, Phone};

/// More than any address holds, so that a rule's cost does not grow with the turn.
const MOST_TOKENS: usize = 64;

/// "Ada@example.com"
pub fn typed_email(c: &mut Cursor, text: &str) -> Option<Email> {
    let is_inner = |token: &Token| token.kind != Kind::Mark || token.is(".|_|-|+|%|'|@|&|=");
    if c.peek()?.glued && c.follows_if(|token| token.kind != Kind::Mark || token.is(".|_|-|+|@")) {
        return None;
    }
    let start = c.take(|token| token.kind != Kind::Mark)?.bytes.clone();
    let (mut ahead, mut bytes) = (*c, start.clone());
    // The two halves of a contraction share their bytes.
    while let Some(token) =
        ahead.peek().filter(|token| token.glued && is_inner(token) || token.bytes.end == bytes.end)
    {
        ahead.at += 1;
        if token.kind != Kind::Mark {
            (*c, bytes.end) = (ahead, token.bytes.end);
        }
        if token.bytes.end - start.start > 320 {
            return None;
        }
    }
    text.get(bytes).filter(|address| address.contains(['@']))?.parse().ok()
}

/// "ada dot lovelace at example dot com", "a d a underscore l at example.org"
pub fn dictated_email(c: &mut Cursor) -> Option<Email> {
    const LEAD_INS: &str = "email|mail|address|use|send|contact|write|reach|invite";
    let first = c.peek()?;
    let may_start = first.is_content() && !first.is(LEAD_INS) && !first.is(FAULTS)
        || first.is("hello|hi")
        || first.is("a|i") && c.ahead(1).sees_if(is_letter)
        || first.is_word() && c.ahead(1).sees("dot|underscore")
        || first.is_word()
            && c.ahead(1).sees("at")
            && (c.at == 0 || c.follows("is"))
            && !first.is("is|it|am");
    if !may_start || first.glued && c.follows(".|_|-") {
        return None;
    }
    // Mid-sentence, nothing shows where an address of several plain words would start.
    let may_join_words = c.at == 0 || c.follows("is|to|be|,|:|email|address|use");
    let mut address = address_part(c, may_join_words)?;
    // An address that is typed whole has no spaces, and its own rule.
    c.peek().filter(|sign| sign.word != "@" || !sign.glued || c.ahead(1).sees_if(|next| !next.glued))?;
    c.need("at|@|at sign|at the rate|at the rate of|( at )|[ at ]")?;
    let domain = address_part(c, true).filter(|domain| !domain.ends_with(|c: char| c.is_ascii_digit()))?;
    address.extend(["@", &domain]);
    address.parse().ok()
}

fn is_letter(token: &Token) -> bool {
    token.is_word() && token.word.len() == 1
}

/// One side of the "at".
fn address_part(c: &mut Cursor, mut may_join_words: bool) -> Option<String> {
    const SIGNS: &str =
        "dot|period|point|full stop|underscore|under score|dash|hyphen|minus|plus|apostrophe|.|_|-|+";
    let is_domain = c.follows("at|@|sign|rate|of|)|]");
    let mut part = String::new();
    let (mut after_sign, mut after_word) = (true, false);
    for _ in 0..MOST_TOKENS {
        // "K-I-M" is spelled, and has no dashes.
        if c.follows_if(is_letter) && c.ahead(1).sees_if(is_letter) {
            c.eat("-");
        }
        let repeats = if c.ahead(1).sees_if(is_letter) && c.eat("double") { 2 } else { 1 };
        let Some(token) = c.peek() else { break };
        let is_complete = is_domain && part.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1);
        // A full stop ends the sentence before a space, and before a capital unless that is as in "Kim.Park".
        let is_in_name = c.follows_if(Token::is_proper) && !is_complete;
        let joins = token.kind != Kind::Mark
            || c.ahead(1).sees_if(|next| next.glued && (!next.capital || is_in_name));
        if joins
            && !after_sign
            && let Some(sign) = c.pick(SIGNS)
        {
            part.push_str("....__---+'._-+".get(sign..=sign)?);
            may_join_words &= !is_domain;
            (after_sign, after_word) = (true, false);
            continue;
        }
        let is_word = token.is_word() && token.word.len() > 1;
        let goes_on = match token.kind {
            Kind::Mark => false,
            _ if after_sign => true,
            _ if is_complete && (is_word || after_word) => false,
            Kind::Function => !is_word,
            _ => !(is_word && after_word) || may_join_words,
        };
        if !goes_on {
            break;
        }
        part.push_str(&token.written().repeat(repeats));
        // "Kim Park kim at" is a name and then an address.
        may_join_words &= is_domain || !(is_word && after_word);
        (after_sign, after_word) = (false, is_word);
        c.at += 1;
    }
    (!after_sign).then_some(part)
}

/// "+1 (415) 555-0132", "four one five, double five five, oh one three two"
pub fn phone(c: &mut Cursor, least_digits: usize) -> Option<Phone> {
    let mut number = String::from(if c.eat("+|plus|( +") { "+" } else { "" });
    let least = number.len() + least_digits;
    c.eat("(");
    // "Oh, 415 555 0132" starts with a sigh.
    let mut digits = digit_group(c).filter(|_| !(c.follows("oh") && c.sees(",")));
    while let Some(group) = digits {
        number.push_str(&group);
        if number.len() > 20 {
            return None;
        }
        digits = c.attempt(|c| {
            // A comma parts dictated groups. After typed digits it starts something else.
            if c.previous()?.kind != Kind::Digits
                || number.len() < 7 && c.ahead(1).sees_if(|next| !next.glued)
            {
                c.eat(",");
            }
            if c.ahead(1).sees_if(|next| next.glued) {
                c.eat(".|/");
            }
            let trunk = if c.eat("( 0 )") { "(0)" } else { "" };
            let is_whole = number.len() >= 10;
            c.skip(if is_whole { "-|)|dash|then|, then" } else { "-|(|)|dash|then|, then" });
            let group = digit_group(c)?;
            let counts_more =
                is_whole && group.len() < 3 && (c.sees_noun() || c.digits_go_on() && c.sees("/"));
            (!c.sees("am|pm|oclock|:") && !counts_more).then(|| [trunk, &group].concat())
        });
    }
    (number.len() >= least).then(|| number.parse().ok())?
}

fn digit_group(c: &mut Cursor) -> Option<String> {
    let repeats = c.pick("double|triple|treble").map_or(1, |at| at.min(1) + 2);
    Some(spoken_digits(c)?.repeat(repeats))
}
