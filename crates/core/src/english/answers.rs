//! The values that a turn holds for one param, read on its own.

use serde_json::Value;

use super::{
    candidates::{self, Attention, Candidate, Target, highest},
    grammar::{
        Cursor, Sentence,
        words::{FILLER, Stems},
    },
};
use crate::{Param, ParamType, json::json_text, reader::Situation};

pub(super) fn bare_answer(text: &str, param: &Param, situation: Situation) -> Option<Value> {
    const PADDING: &str = "it is|that is|that would be|let us say|on|at|for|the|a|an|ok|just";
    if param.verbatim {
        return param.accept(&text.into());
    }
    let sentence = Sentence::new(text, situation);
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
            None => c.need(FILLER).or_else(|| c.need(PADDING))?,
        }
    }
    let mut values = joined(&candidates, param);
    values.pop().filter(|_| values.is_empty())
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
    // With no question in view, a lone "2" is no hour. Text and booleans have no form to go by.
    let has_form = matches!(param.kind, ParamType::Date | ParamType::Time | ParamType::DateTime);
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
    let accepted = values.iter().filter_map(|value| param.accept(value));
    accepted.filter(|value| seen.insert(json_text(value), Value::Null).is_none()).collect()
}
