//! The values that a turn holds for one param, read on its own.

use serde_json::Value;

use super::{
    candidates::{self, Attention, Candidate, Target, highest, vet},
    grammar::{
        Cursor, Sentence,
        words::{FILLER, Stems},
    },
};
use crate::{Param, ParamType, json::json_text, phrase::Phrase, reader::Situation};

pub(super) fn bare_answer(text: &str, param: &Param, situation: Situation) -> Option<Value> {
    const PADDING: &str = "it is|that is|that would be|let us say|on|at|for|the|a|an|ok|just";
    if param.verbatim {
        return param.accept(&text.into());
    }
    let sentence = Sentence::new(text, situation);
    if param.kind == ParamType::List {
        return choices(&sentence, param);
    }
    let targets = Target::of(param, Attention::Asked);
    let mut c = sentence.at(0);
    c.skip(FILLER);
    c.attempt(|c| lead_in(c, param));
    if param.kind == ParamType::String
        && (candidates::is_prose(param) || !candidates::is_bare_name(&sentence, c.at))
    {
        return None;
    }
    let candidates: Vec<Vec<Candidate>> =
        targets.iter().map(|target| highest(target.candidates(&sentence), |it| it.rank)).collect();
    let spans: Vec<_> = candidates.iter().flatten().take(3).map(|candidate| &candidate.span).collect();
    while !c.is_done() {
        match spans.iter().find(|span| span.contains(&c.at)) {
            Some(span) => c.at = span.end,
            None if param.kind == ParamType::DateRange && c.eat("from|between|in") => {}
            None => c.need(FILLER).or_else(|| c.need(PADDING))?,
        }
    }
    let mut values = joined(&candidates, param);
    values.pop().filter(|_| values.is_empty())
}

/// "Ham, olives and onion", if the turn is nothing but choices.
fn choices(sentence: &Sentence, list: &Param) -> Option<Value> {
    (list.item().kind == ParamType::Enum).then_some(())?;
    let (mut c, mut items) = (sentence.at(0), Vec::new());
    for item in candidates::offered(sentence, list.item(), Attention::Asked) {
        c.skip(",|and|&|the|just");
        (c.at == item.span.start).then(|| c.at = item.span.end)?;
        items.push(item.value);
    }
    c.skip(FILLER);
    list.accept(&items.into()).filter(|_| c.is_done())
}

pub(super) fn misfit(text: &str, param: &Param, situation: Situation) -> Option<Phrase> {
    use ParamType::{DateRange, Duration, Money, Number};
    matches!(param.kind, Money | DateRange | Duration | Number).then_some(())?;
    let offered = candidates::offered(&Sentence::new(text, situation), param, Attention::Asked);
    let is_whole = |it: &&Candidate| {
        !it.value.is_null()
            && (param.kind != DateRange || it.value.get("end").and(it.value.get("start")).is_some())
    };
    highest(offered, |it| it.rank).iter().filter(is_whole).find_map(|it| vet(param, &it.value).err())
}

/// With no param to go by, "dollars" are the most usual ones.
pub(super) fn currencies(text: &str, situation: Situation) -> Vec<&'static str> {
    let mut codes = Vec::new();
    for (_, said) in candidates::currencies(&Sentence::new(text, situation)) {
        codes.extend(Some(said.usual()).filter(|code| !code.is_empty() && !codes.contains(code)));
    }
    codes
}

/// The "it's" or "my email is" before an answer.
fn lead_in(c: &mut Cursor, param: &Param) -> Option<()> {
    if c.eat("my|our|the") {
        let label = Stems::of(&[&param.label]);
        let words = (0..4).take_while(|&at| c.ahead(at).sees_if(|word| label.has(word))).count();
        (words > 0).then(|| c.at += words)?;
        c.eat("address|number");
    } else {
        c.need("it|that")?;
    }
    c.need("is")
}

pub(super) fn values(text: &str, param: &Param, situation: Situation) -> Vec<Value> {
    let sentence = Sentence::new(text, situation);
    if param.kind == ParamType::List {
        return Vec::from_iter(choices(&sentence, param));
    }
    // With no question in view, a lone "2" is no hour. Text and booleans have no form to go by.
    let has_form =
        matches!(param.kind, ParamType::Date | ParamType::Time | ParamType::DateTime | ParamType::DateRange);
    let targets = Target::of(param, if has_form { Attention::Unasked } else { Attention::Asked });
    joined(&targets.iter().map(|target| target.candidates(&sentence)).collect::<Vec<_>>(), param)
}

/// The distinct values in the candidates for each of a param's targets. Days and hours are paired in order.
fn joined(candidates: &[Vec<Candidate>], param: &Param) -> Vec<Value> {
    let values: Vec<Value> = match candidates {
        [days, times] => {
            let nth = |candidates: &[Candidate], at| {
                Some(candidates.get(at).or(candidates.last())?.value.as_str()?.to_owned())
            };
            let pair = |at| Some((nth(days, at)? + "T" + &nth(times, at)?).into());
            (0..days.len().max(times.len())).filter_map(pair).collect()
        }
        _ => candidates.iter().flatten().map(|candidate| candidate.value.clone()).collect(),
    };
    let mut seen = serde_json::Map::new();
    let accepted = values.iter().filter_map(|value| vet(param, value).ok());
    accepted.filter(|value| seen.insert(json_text(value), Value::Null).is_none()).collect()
}
