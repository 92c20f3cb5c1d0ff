//! Says what was not taken from a turn, and why, so that nothing is dropped in silence.

use super::{
    MOST_CLAUSES, Move,
    details::{Detail, is_used, unused},
    lists,
};
use crate::{
    Param, ParamType,
    declaration::Declaration,
    english::{
        candidates::proper_name,
        grammar::{
            Cursor, Doubt, Entity, Mention, Sentence, Span, Token,
            words::{FILLER, PRAISE, STOP, Stems, YES},
        },
        turn::{CONDITION, VACANT},
    },
};

/// An "if" after these asks a question.
const ASKING_IF: &str = "see|check|know|wonder|wondering|me|out";

/// For a turn that gave `details`: a value in it that is unclear or that the action has no place for, or a proviso.
pub fn beside(sentence: &Sentence, action: &Declaration, details: &[Detail]) -> Option<Move> {
    let strays = lists::strays(sentence, action, details);
    if !strays.is_empty() {
        let words: Vec<_> = strays.into_iter().map(|span| sentence.quote(span)).collect();
        return Some(Move::PassOver { words: words.join(", "), doubt: None });
    }
    let lacks = |kinds: &[ParamType]| {
        !action.params.iter().any(|it| kinds.contains(&it.kind) || it.kind == ParamType::Enum)
    };
    let lacks_money = action.params.iter().all(|param| param.kind != ParamType::Money);
    let matters = |mention: &&Mention| match mention.entity {
        Entity::Vague(_) => true,
        Entity::Day(_) => lacks(&[ParamType::Date, ParamType::DateTime]),
        Entity::Clock(_) | Entity::Moment(_) => lacks(&[ParamType::Time, ParamType::DateTime]),
        Entity::Email(_) => !details.iter().any(|detail| detail.kind == ParamType::Email),
        Entity::Number(_) if !lacks_money => true,
        Entity::Number(amount) => amount.is_money && !details.iter().any(|it| it.kind == ParamType::Number),
        Entity::Phone(_) | Entity::Code => false,
    };
    let value = match unused(sentence, details).filter(matters).take(MOST_CLAUSES).collect::<Vec<_>>()[..] {
        [first, .., last] if [first, last].iter().all(|it| matches!(it.entity, Entity::Number(_))) => {
            Some(Move::PassOver {
                words: sentence.quote(first.span.start..last.span.end).to_owned(),
                doubt: None,
            })
        }
        [first, ..] => Some(remark(sentence, first, None)),
        [] => None,
    };
    value
        .or_else(|| rough_day(sentence, action, details))
        .or_else(|| second_record(sentence, details))
        .or_else(|| proviso(sentence, action, details))
}

/// Whether words that nothing has taken speak of `param`: "from my ISA", "my business account", "the tax year".
pub fn tries(sentence: &Sentence, action: &Declaration, param: &Param, details: &[Detail]) -> bool {
    let (label, names) = (param.label.to_lowercase(), Stems::of(&[&param.name, &param.label]));
    let own = Stems::of(&[&action.name, &action.title, &action.description]);
    let is_dated = matches!(param.kind, ParamType::Date | ParamType::DateRange);
    let is_free = |c: Cursor| details.iter().all(|it| it.value.is_null() || !it.span.contains(&c.at));
    let is_foreign = |c: Cursor| {
        is_free(c) && c.sees_if(|it| it.is_content() && !own.has(it) && !names.has(it) && !it.is(FILLER))
    };
    sentence.places().filter(|c| is_free(*c)).any(|c| {
        let mut object = c.ahead(1);
        let is_cue = c.sees_if(|word| word.word == label && !word.is_content()) && object.eat("my|our|the");
        is_cue && is_foreign(object)
            || c.sees_if(|word| names.has(word)) && c.at > 1 && is_foreign(c.behind(1))
            || is_dated && c.sees("week|weeks|month|months|quarter|year|years")
    })
}

/// The "next week" of a payment. A day that is required is asked for, but one that is optional would be left out.
fn rough_day(sentence: &Sentence, action: &Declaration, details: &[Detail]) -> Option<Move> {
    let mut days =
        action.params.iter().filter(|it| matches!(it.kind, ParamType::Date | ParamType::DateTime)).peekable();
    let is_left_out = |param: &Param| !param.required && details.iter().all(|it| it.param != param);
    (days.peek().is_some() && days.all(is_left_out)).then_some(())?;
    let is_rough = |c: &Cursor| c.sees("next|this") && c.ahead(1).sees("week|weekend|month|year");
    let span =
        sentence.places().filter(is_rough).map(|c| c.at..c.at + 2).find(|span| !is_used(span, details))?;
    Some(Move::PassOver { words: sentence.quote(span).to_owned(), doubt: Some(Doubt::Inexact) })
}

/// The "and Birch" of "pay Cedar and Birch".
fn second_record(sentence: &Sentence, details: &[Detail]) -> Option<Move> {
    details.iter().filter(|detail| detail.param.search).find_map(|detail| {
        let joint = Some(sentence.at(detail.span.end)).filter(|c| c.sees("and|or"))?;
        let name = proper_name(sentence, joint.ahead(1)).filter(|name| !is_used(name, details))?;
        Some(Move::PassOver { words: sentence.quote(joint.at..name.end).to_owned(), doubt: None })
    })
}

/// A clause that sets a condition or makes a demand, and speaks of something other than the action.
fn proviso(sentence: &Sentence, action: &Declaration, details: &[Detail]) -> Option<Move> {
    const DEMAND: &str = "make sure|be sure|ensure|remember to|do not forget|but only|but not";
    const COURTESY: &str = "if you|if that|if possible|if it is not too|once";
    let opens = |c: &Cursor| c.sees_any(&[CONDITION, DEMAND]) && !c.sees(COURTESY) && !c.follows(ASKING_IF);
    let ends = |&at: &usize| sentence.at(at).sees_any(&[STOP, ","]);
    let clause = |c: Cursor| c.at..(c.at..sentence.len()).find(ends).unwrap_or(sentence.len());
    let own = Stems::of(&[&action.name, &action.title, &action.description]);
    let is_news = |word: &Token| word.is_content() && !own.has(word) && !word.is(PRAISE) && !word.is(YES);
    let matters = |span: &Span| {
        let words = sentence.slice(span.clone());
        // "If it's still free" is for the app's check to answer.
        !is_used(span, details) && words.iter().any(is_news) && !words.iter().any(|word| word.is(VACANT))
    };
    let span = sentence.places().filter(opens).take(MOST_CLAUSES).map(clause).find(matters)?;
    Some(Move::PassOver { words: sentence.quote(span).to_owned(), doubt: None })
}

/// For a turn that gave nothing: why its first value would not do.
pub fn instead(sentence: &Sentence) -> Option<Move> {
    let is_vague = |mention: &&Mention| matches!(mention.entity, Entity::Vague(_));
    let mention = sentence.mentions.iter().find(is_vague).or(sentence.mentions.first())?;
    Some(remark(sentence, mention, Some(Doubt::Inexact)))
}

fn remark(sentence: &Sentence, mention: &Mention, otherwise: Option<Doubt>) -> Move {
    let doubt = if let Entity::Vague(doubt) = mention.entity { Some(doubt) } else { otherwise };
    // What makes a value inexact is the words around it, so a short turn is quoted whole.
    let is_all = otherwise.is_some() && doubt == Some(Doubt::Inexact) && sentence.len() <= 12;
    let start = sentence.at(mention.span.start);
    let lead = usize::from(doubt == Some(Doubt::Inexact) && start.follows_if(Token::is_word));
    let span = if is_all { 0..sentence.len() } else { start.at - lead..mention.span.end };
    Move::PassOver { words: sentence.quote(span).to_owned(), doubt }
}
