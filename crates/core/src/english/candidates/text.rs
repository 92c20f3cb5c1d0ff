//! Text: names, ids and prose. Any words could be text, so a question or a cue must point at them.

use super::{
    person::{ALSO_NAMES, PARTICLES, is_persons_name, may_be_a_person},
    quantity::MONEY,
    repair::TAKES_BACK,
    target::{Attention, CLEAR, CUED, Candidate, Target, direction},
};
use crate::english::{
    grammar::{
        Cursor, Doubt, Entity, Kind, Mention, Sentence, Span, Token,
        words::{CHANGE, FILLER, PRAISE, RETHINKING, STOP, Stems, YES},
    },
    turn,
    verbs::Deed,
};
use crate::{Param, ParamType};

/// Longer than any name or address, so that reading one costs the same in a turn of any length.
const MOST_TOKENS: usize = 48;
/// The rank of an answer, whose words are not searched for other details.
const WHOLE: i32 = 3 * CUED;
const PROSE: &str = "note|message|text|comment|reason|description|body|content|summary|feedback|question|query|\
    details|instructions";
const IDS: &str = "number|id|code|reference|ref";
const QUOTING: &str = "saying|that says|which says|to say|that reads";

pub fn is_prose(param: &Param) -> bool {
    param.kind == ParamType::String
        && (param.composed || Stems::of(&[&param.name, &param.label]).has_any(PROSE))
}

pub fn candidate(sentence: &Sentence, target: &Target) -> Option<Candidate> {
    if target.param.verbatim && target.is_asked() {
        let value = target.param.accept(&sentence.text.into())?;
        return Some(Candidate { span: 0..sentence.len(), value, rank: WHOLE });
    }
    let is_prose = is_prose(target.param) || target.param.verbatim;
    let pointed_at = if is_prose { prose(sentence, target) } else { labelled(sentence, target) };
    // An id ends where the next detail starts: "the reference is INV-1, on Friday".
    let as_id = |span: Span| {
        let is_code = sentence.mention_over(span.start).is_some_and(|it| matches!(it.entity, Entity::Code));
        name_from(sentence, span.start, target)
            .filter(|_| is_prose && is_code && target.is_named(IDS))
            .unwrap_or(span)
    };
    let pointed_at = pointed_at.map(as_id).or_else(|| announced(sentence, target));
    let is_unlabelled =
        |span: &Span| !sentence.at(span.start - 1).back_over("is|:").follows_if(|it| target.labels.has(it));
    let found = pointed_at
        .map(|span| (span, CLEAR + CUED))
        .or_else(|| quoted(sentence).filter(is_unlabelled).map(|span| (span, 1)));
    let answer = || target.is_asked().then(|| answer(sentence, target, is_prose)).flatten();
    // An answer that opens on its text is all of that text, whatever forms are in it.
    let opening = sentence.at(0);
    let opens_on_it =
        opening.sees_if(|it| it.capital || it.number.is_some()) && !turn::opens_sentence(opening);
    let whole = || answer().filter(|(span, _)| span.start == 0 && opens_on_it);
    let (span, rank) = found.or_else(whole).or_else(|| by_form(sentence, target)).or_else(answer)?;
    // "It's Jayne with a y" mends one part of a name.
    let is_part = target.attention == Attention::ReadBack && rank == 1 && span.len() == 1;
    if is_persons_name(target) && (is_part || !may_be_a_person(sentence, &span)) {
        return None;
    }
    let span = if is_prose { span } else { retaken(sentence, span.end, target).unwrap_or(span) };
    let text = sentence.quote(span.clone());
    // Every country's postcodes have a digit.
    let is_postcode = target.param.autocomplete.as_deref().is_some_and(|it| it.ends_with("postal-code"));
    if is_postcode && !text.contains(char::is_numeric) {
        return None;
    }
    Some(Candidate { value: target.param.accept(&text.into())?, span, rank })
}

/// The name that takes back the one that ends at `end`: "Tim, no wait, Kim".
fn retaken(sentence: &Sentence, end: usize, target: &Target) -> Option<Span> {
    let mut c = sentence.at(end);
    c.skip(",|.|-");
    c.need(TAKES_BACK)?;
    c.skip("wait|sorry|i mean|i meant|it is|,");
    name_from(sentence, c.at, target)
}

/// Whether the turn, from the token at `start`, is just a name or an id, such as "Ada Lovelace" or "A-1042".
pub fn is_bare_name(sentence: &Sentence, start: usize) -> bool {
    let tokens = sentence.slice(trimmed(sentence, start..sentence.len()));
    let is_id = match &sentence.mentions[..] {
        [Mention { span, entity: Entity::Code | Entity::Number(_) }] => span.len() == tokens.len(),
        _ => false,
    };
    // In lower case, nothing tells "ada lovelace" from "track order".
    let is_name_part = |token: &Token| {
        token.is_content() && (token.capital || is_caseless(token) || token.is(PARTICLES)) || token.is("-|.")
    };
    is_id
        || (1..=6).contains(&tokens.len())
            && tokens.iter().all(is_name_part)
            && !sentence.is_terse
            && !turn::is_small_talk(sentence)
}

fn is_caseless(token: &Token) -> bool {
    token.word.starts_with(|c: char| c > '\u{590}') && token.word.to_uppercase() == token.word
}

/// "my name is Ada", "change the city to Oslo", "order number A-1042"
fn labelled(sentence: &Sentence, target: &Target) -> Option<Span> {
    let found = sentence.places().filter(|&c| is_label(c, target)).filter_map(|label| {
        let mut c = label.ahead(1);
        c.eat("name|number|id|code");
        let says_name = c.follows("name");
        let is_linked = label.at < 2 && c.eat("?")
            || c.eat("is|:|=|should be|will be|is actually|is spelled|is actually spelled|is spelt|is called|is named|called|named")
            || sentence.asks_for_change && c.eat("to|to be");
        let first = c.peek().filter(|first| first.kind != Kind::Mark || first.word == "#")?;
        let span = name_from(sentence, c.at, target)?;
        let is_meant = if target.is_named(IDS) && !is_linked {
            let is_number_next = first.is_cardinal()
                || first.word.len() < 4 && (first.kind != Kind::Function || first.word == "a");
            is_number_next && sentence.slice(span.clone()).iter().take(3).any(Token::is_cardinal)
        } else if first.capital {
            is_linked || says_name
        } else {
            // "Tell me where the hotel is located" names no hotel.
            let mut clause = (1..12).map(|back| label.behind(back)).take_while(|c| !c.sees(STOP));
let is_asked_about = clause.any(|c| c.sees("where|what|how|when|if|whether"));
            is_linked && !is_asked_about && (says_name || !target.is_named("name") || !c.follows("is"))
        };
        is_meant.then_some(span)
    });
    found.last()
}

/// A label that opens a clause and is followed at once by its text: "postcode LS1 4AB", ", reference rent".
fn announced(sentence: &Sentence, target: &Target) -> Option<Span> {
    let is_own = |c: Cursor| is_label(c, target) || c.sees("ref") && target.is_named("reference");
    let opens_clause = |c: &Cursor| {
        let lead = c.back_over("the|a|as|with|and");
        c.at == 0 && !target.is_asked()
            || c.follows(",|;|.|and|with")
            || target.param.verbatim && (lead.at < c.at || !c.follows("my|your|what|which|no"))
    };
    sentence
        .places()
        .filter(|c| is_own(*c) && !c.sees_if(|it| target.topic.has(it)))
        .filter(opens_clause)
        .take(8)
        .find_map(|label| {
            let mut c = label.ahead(1);
            c.eat(".");
            let first = c.peek().filter(|first| {
                !matches!(first.kind, Kind::Function | Kind::Mark) && !target.names.has(first)
            })?;
            // "12 Mill Lane, City Centre" is all one answer.
            let is_plain =
                first.capital && (label.at == 0 || !label.peek()?.capital) || sentence.is_mentioned(c.at);
            (is_plain || target.param.verbatim).then(|| name_from(sentence, c.at, target))?
        })
}

/// Whether the word here names the target. "Name" and "number" name many params, so they need more.
fn is_label(c: Cursor, target: &Target) -> bool {
    let Some(word) = c.peek().filter(|word| word.is_content() && target.names.has(word)) else {
        return false;
    };
    if word.word == "name" {
        let is_qualified =
            c.follows_if(|before| before.is("first|last|company") && !target.own_words.has(before));
        let is_plain_name = is_persons_name(target) && (!target.is_named("last") || c.follows("last"))
            || !target.has_siblings && c.follows("the");
        return is_plain_name && !is_qualified;
    }
    !word.is("number|id|code")
        || c.follows("the") && !target.has_siblings
        || c.ahead(1).sees(":") && c.at == 0
}

/// "add a note saying ...", "message: ..."
fn prose(sentence: &Sentence, target: &Target) -> Option<Span> {
    let start = sentence.places().find_map(|mut c| {
        let is_labelled =
            c.follows_if(|label| target.names.has(label) || target.topic.has(label) && label.is(PROSE));
        let is_cued = !target.is_asked() && c.eat(QUOTING)
            || is_labelled
                && (c.eat(":|should be|should say|says")
                    || !target.is_asked() && c.eat("that|is|with|to|down|down that")
                    || sentence.asks_for_change && c.eat("to"))
            || target.is_named("reason") && !target.is_asked() && c.eat("because of|because")
            || target.is_named("query") && c.eat("search for|look for|look up|looking for");
        c.eat(":|,");
        is_cued.then_some(c.at)
    })?;
    let span = start..sentence.len();
    let is_verdict = sentence.at(start).sees("wrong|incorrect|not") && span.len() < 4;
    quoted(sentence)
        .filter(|inner| inner.start == start + 1)
        .or((!span.is_empty() && !is_verdict).then_some(span))
}

fn quoted(sentence: &Sentence) -> Option<Span> {
    let mut marks = sentence.places().filter(|c| c.sees("\""));
    Some(marks.next()?.at + 1..marks.next()?.at).filter(|span| !span.is_empty())
}

/// What the kind of param gives away: a code for an id, capitals after "I'm" or "from".
fn by_form(sentence: &Sentence, target: &Target) -> Option<(Span, i32)> {
    if target.is_named(IDS) {
        // Beside an amount, a number is an optional reference only by its label.
        let yields = !target.param.required && target.labels.has_any(MONEY);
        let is_id = |mention: &&Mention| match mention.entity {
            Entity::Number(_) if yields => false,
            Entity::Number(amount) => amount.value >= 100.0 && !amount.is_money && !target.is_asked(),
            Entity::Phone(_) => !target.is_asked(),
            ref entity => matches!(entity, Entity::Code),
        };
        return sentence.mentions.iter().rfind(is_id).map(|id| (id.span.clone(), 1));
    }
    let lead_ins = match direction(target.param) {
        _ if is_persons_name(target) => "i am|this is|it is|call me|under|for|,",
        _ if target.is_named("recipient|receiver|payee|beneficiary") => "to|pay|send|owe",
        None if target.param.search => "to|for|invoice|bill|call|message|email|assign|with",
        Some(preposition) => preposition,
        _ if target.is_named("city|location|town") => "in",
        _ if target.is_named("name|title") => "called|named|titled",
        _ => return None,
    };
    // "Change the currency to GBP" names no record.
    let is_for_other = |c: &Cursor| {
        let is_other = |word: &Token| word.is_content() && !target.names.has(word) && !word.is(CHANGE);
        target.param.search && sentence.asks_for_change && c.follows("to") && c.behind(1).follows_if(is_other)
    };
    let span = sentence.places().filter(|c| c.follows(lead_ins) && !is_for_other(c)).find_map(|c| {
        // One capital after "for" or a comma could be a company or a city.
        proper_name(sentence, c)
            .filter(|span| span.len() > 1 || !c.follows("for|,") || target.param.search)
            .or_else(|| small_name(sentence, c, target))
    })?;
    // An answer is read whole, so that "Lovelace, Ada" keeps both parts.
    (!target.is_asked() || !sentence.at(span.start).follows(",")).then_some((span, 1))
}

/// The "sam" of "pay sam 5" and "send 5 to sam", from someone who types no capitals.
fn small_name(sentence: &Sentence, c: Cursor, target: &Target) -> Option<Span> {
    let is_name = |word: &Token| {
        !word.is(PRAISE)
            && Deed::of_word(word).is_none()
            && !target.labels.has(word)
            && !target.topic.has(word)
            && !word.is("money|someone|somebody")
    };
    let is_part = |c: &Cursor| c.sees_noun() && !sentence.is_mentioned(c.at) && c.sees_if(is_name);
    let length = (0..3).map(|at| c.ahead(at)).take_while(is_part).count();
    let is_beside_a_value = c.follows("to|from") && c.at > 1 && sentence.is_mentioned(c.at - 2)
        || c.follows("pay|send|owe") && sentence.is_mentioned(c.at + length)
        // Words that are no record's only come to a search that finds nothing.
        || c.follows("pay") && target.param.search && target.held.is_none();
    (is_beside_a_value && (1..3).contains(&length)).then_some(c.at..c.at + length)
}

/// The run of capitalised words that starts here.
pub fn proper_name(sentence: &Sentence, mut c: Cursor) -> Option<Span> {
    let start = c.at;
    let is_written_so = |word: &Token| (word.capital || is_caseless(word)) && word.word != "i";
    let is_capital = |c: Cursor| c.sees_if(is_written_so) && !sentence.is_mentioned(c.at);
    while c.at < start + MOST_TOKENS {
        let is_initial = c.sees(".") && c.at > start && c.follows_if(is_abbreviation);
        let is_joint = c.at > start && (is_initial || c.sees(PARTICLES) || c.sees("-|&|of"));
        if !(is_capital(c) || is_joint && (is_capital(c.ahead(1)) || c.ahead(1).sees(PARTICLES))) {
            break;
        }
        c.at += 1;
    }
    sentence.slice(start..c.at).iter().any(Token::is_content).then_some(start..c.at)
}

fn is_abbreviation(word: &Token) -> bool {
    word.is_word() && word.word.len() == 1 || word.is("dr|mr|mrs|ms|prof|st|jr|sr")
}

/// The reply to a question for text, without its "it's" and its "please".
fn answer(sentence: &Sentence, target: &Target, is_prose: bool) -> Option<(Span, i32)> {
    const LEAD_INS: &str = "it is|that is|that would be|this is|i am|myself|call me|you can call me|use|try|\
        put|put it|how about|what about|let us say";
    let all = 0..sentence.len();
    // A record's name is known only by a search, so another detail's label is not taken for it.
    let is_for_other =
        target.param.search && sentence.at(0).sees_if(|word| !word.capital && target.labels.has(word));
    if turn::is_small_talk(sentence) || is_for_other {
        return None;
    }
    // A turn that is nothing but a day or an amount may be for another param.
    let rank = if sentence.is_terse && !sentence.mentions.is_empty() { 0 } else { WHOLE };
    if is_prose {
        return Some((all, rank));
    }
    // "Actually, Berlin" may correct the text before, and not answer the question.
    if target.follows_text && sentence.has(RETHINKING) {
        return None;
    }
    if is_bare_name(sentence, 0) {
        return Some((trimmed(sentence, all), rank));
    }
    let mut c = sentence.at(0);
    c.skip(FILLER);
    c.eat("actually");
    c.eat(YES);
    c.skip(FILLER);
    let has_other_value =
        sentence.mentions_any(|it| !matches!(it, Entity::Number(_) | Entity::Code | Entity::Phone(_)));
    let is_another_detail = rank == 0 && has_other_value && !target.is_named(IDS);
    if turn::asks_or_orders(sentence, c) || sentence.asks_for_change || is_another_detail {
        return None;
    }
    // "my company is", "the number is"
    if c.sees("my|the|our|his|her|their")
        && let Some(verb) = (2..5).map(|at| c.ahead(at)).find(|c| c.sees("is"))
    {
        c = verb.ahead(1);
    }
    c.eat("just");
    c.eat(LEAD_INS);
    if c.sees_if(|word| !word.capital || c.at == 0) {
        c.eat("under|for|to|at|in|from");
    }
    // "I'd like to eat at Green Papaya"
    let leads_to_name = |word: &Token| word.is("i|,") || word.is_word() && !word.capital;
    let mut names = sentence.places().filter(|c| c.follows_if(leads_to_name));
    Some((name_from(sentence, c.at, target).or_else(|| names.find_map(|c| proper_name(sentence, c)))?, rank))
}

/// The name or id that starts at `start` and runs to the end of its clause.
fn name_from(sentence: &Sentence, start: usize, target: &Target) -> Option<Span> {
    let bound = sentence.len().min(start + MOST_TOKENS + 1);
    let is_end = |&at: &usize| {
        let c = sentence.at(at);
        // The "last name" of "Ada, last name Lovelace".
        let labels_sibling = c.sees_if(|word| target.sibling_words.has(word)) && c.ahead(1).sees("name");
        let labels_other =
            c.follows(",|and|with") && c.sees_if(|word| !word.capital && target.labels.has(word));
        ends_clause(c)
            || labels_other && at > start
            || starts_other_detail(sentence, start, c)
            || at > start && (labels_sibling || c.sees("my|i|not|instead|email"))
    };
    let span = trimmed(sentence, start..(start..bound).find(is_end).unwrap_or(bound));
    // One that goes on past the bound would be cut.
    let tokens = Some(sentence.slice(span.clone())).filter(|tokens| tokens.len() <= MOST_TOKENS)?;
    const REMARKS: &str = "i|we|you|it|not|no|wrong|incorrect|misspelled|is";
    let is_remark = tokens.iter().any(|word| !word.capital && (word.is(PRAISE) || word.is(REMARKS)))
        || turn::opens_sentence(sentence.at(start));
    let may_be_name = |word: &Token| {
        !matches!(word.kind, Kind::Mark | Kind::Function) || word.capital && word.is(ALSO_NAMES)
    };
    (!is_remark && tokens.iter().any(may_be_name)).then_some(span)
}

/// A day or a number inside the text from `start` is part of it: "5 June Street". Another detail is led in, or is an address.
fn starts_other_detail(sentence: &Sentence, start: usize, c: Cursor) -> bool {
    let Some(mention) = sentence.mention_over(c.at).filter(|it| it.span.start == c.at) else { return false };
    let is_led_in = c.follows(",|.|(|and|on|at|for|is|by|until");
    let follows_words = sentence.slice(start..c.at).iter().all(Token::is_word)
        && !(matches!(mention.entity, Entity::Day(_)) && c.sees_if(Token::is_cardinal));
    match mention.entity {
        Entity::Number(_) | Entity::Code => false,
        Entity::Email(_) | Entity::Vague(Doubt::Email) => true,
        _ => {
            c.at > start
                && (is_led_in || follows_words)
                && !sentence.at(mention.span.end).sees_if(Token::is_proper)
        }
    }
}

fn ends_clause(c: Cursor) -> bool {
    let is_inner_stop = c.follows_if(is_abbreviation)
        || c.ahead(1).sees_if(|next| next.glued && !next.capital)
        || c.ahead(1).sees_if(|next| next.kind == Kind::Digits) && !c.follows_if(|it| it.word.len() > 3);
    let starts_another = |next: &Token| {
        next.kind == Kind::Function && !next.capital || next.is(CHANGE) || next.is("i|email|phone|book")
    };
    c.sees(STOP) && !(c.sees(".") && is_inner_stop)
        || c.sees(",|and|but") && c.ahead(1).peek().is_none_or(starts_another)
}

/// `span` without the marks, courtesies and loose prepositions at its end.
fn trimmed(sentence: &Sentence, mut span: Span) -> Span {
    const LOOSE: &str =
        ".|,|!|;|-|:|please|thanks|thank|you|and|at|on|for|is|the|then|here|speaking|actually";
    let is_loose = |last: &Token| last.is(LOOSE) && !(last.capital && last.is("you|on|at"));
    span.end -= sentence.slice(span.clone()).iter().rev().take_while(|last| is_loose(last)).count();
    span
}
