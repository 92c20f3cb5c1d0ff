//! Lists: the items that a turn names, and what they make of the list that is held.

use serde_json::Value;

use super::{
    details::{Detail, is_used},
    edits::{Edit, JOINTS, cue, edit, takes_back},
    rows,
};
use crate::{
    ParamType,
    declaration::Declaration,
    english::{
        candidates::{Attention, Candidate, Target, vet},
        grammar::{
            Cursor, Sentence, Span, Token,
            words::{FILLER, PRAISE, STOP, Stems, YES},
        },
        turn,
        verbs::Deed,
    },
    limits,
};

/// One detail for each item that the turn names. All have the whole new list as their value.
pub fn read<'a>(sentence: &Sentence, action: &Declaration, list: &Target<'a>) -> Vec<Detail<'a>> {
    let held = list.held.as_ref().and_then(Value::as_array).cloned().unwrap_or_default();
    let (items, spans) = match list.param.item().kind {
        _ if list.param.is_schema_bound && list.param.item().kind == ParamType::Json => return Vec::new(),
        ParamType::Group => rows::read(sentence, list, held),
        _ => edited(sentence, list, held, named(sentence, action, list)),
    };
    let value = Value::from(items);
    spans
        .into_iter()
        .map(|span| Detail { param: list.param, kind: ParamType::List, value: value.clone(), span })
        .collect()
}

/// Where the items start, if the turn names the list: "tags: ...", "change the guests to ...".
pub fn after_label(sentence: &Sentence, list: &Target) -> Option<usize> {
    let item = Stems::of(&[&list.param.item().label]);
    // The "tag" of "tag a photo" is the request.
    let is_verb = |c: &Cursor| c.ahead(1).sees("a|an|the|my|this|it");
    let is_label = |c: &Cursor| c.sees_if(|word| list.names.has(word) || item.has(word)) && !is_verb(c);
    let mut c = sentence.places().find(is_label)?.ahead(1);
    c.eat(":|are|is|to|should be|for|of");
    Some(c.at)
}

fn named(sentence: &Sentence, action: &Declaration, list: &Target) -> Vec<Candidate> {
    let (item, label) = (list.param.item(), after_label(sentence, list));
    let is_edit = list.held.is_some() && sentence.places().any(|mut c| !c.sees("no ,|with") && cue(&mut c));
    // Texts and numbers have no form to tell them by, and another param may take values of the same form.
    let needs_cue = matches!(item.kind, ParamType::String | ParamType::Number)
        || item.kind != ParamType::Enum && action.params.iter().any(|other| other.kind == item.kind);
    let Some(from) = (list.is_asked() || !needs_cue).then_some(0).or(label).or(is_edit.then_some(0)) else {
        return Vec::new();
    };
    if item.kind == ParamType::String {
        return texts(
            sentence,
            if is_edit { 0 } else { label.filter(|at| sentence.at(*at).follows(":|are")).unwrap_or(from) },
            list,
        );
    }
    let attention = if needs_cue { Attention::Asked } else { list.attention };
    let targets = Target::of(item, attention);
    let [target] = &targets[..] else { return Vec::new() };
    let mut items = target.mentioned(sentence);
    items.retain(|it| it.span.start >= from && !it.span.is_empty() && it.rank + attention as i32 >= 0);
    let everything = sentence.places().find(|c| c.sees("everything|all of them|the lot|all but"));
    if let Some(c) = everything.filter(|_| list.is_asked()) {
        let all = item.values.iter().map(|choice| Candidate::new(c.at..c.at, choice.as_str(), 0));
        items.splice(0..0, all);
    }
    items
}

/// The runs of words between joints, without the words that ask for an edit.
fn texts(sentence: &Sentence, from: usize, list: &Target) -> Vec<Candidate> {
    let (mut c, mut items) = (sentence.at(from), Vec::new());
    if turn::is_small_talk(sentence) || turn::is_inquiry(sentence) || turn::skips(sentence) {
        return items;
    }
    let is_swap = sentence.has("swap|replace");
    let is_other_detail =
        |c: Cursor| c.at > from && !list.is_asked() && c.sees_if(|word| list.labels.has(word));
    while !c.is_done() && !is_other_detail(c) {
        let is_label = c.sees_if(|word| list.names.has(word)) && (c.follows("the|a") || c.ahead(1).sees(":"));
        if c.eat(JOINTS)
            || c.eat(FILLER)
            || c.eat(YES)
            || cue(&mut c)
            || !c.ahead(1).is_done() && !c.ahead(1).sees(JOINTS) && c.eat("a")
            || c.eat("the|for|to|:|make it|i want|can you|too|as well|instead|?")
        {
            continue;
        } else if is_label {
            c.at += 1;
            continue;
        }
        let start = c.at;
        c.at += 1;
        let ends = |c: Cursor| {
            c.sees_any(&[",|and|&|;|!|?|please|too|as well|instead"])
                || c.sees(".") && !c.ahead(1).sees_if(|it| it.glued)
                || is_swap && c.sees("for|with")
        };
        while !c.is_done() && !ends(c) {
            c.at += 1;
        }
        items.push(Candidate::new(start..c.at, sentence.quote(start..c.at), 0));
    }
    items
}

fn edited(
    sentence: &Sentence,
    list: &Target,
    held: Vec<Value>,
    named: Vec<Candidate>,
) -> (Vec<Value>, Vec<Span>) {
    let (mut edits, mut spans) = (Vec::<(Edit, Value)>::new(), Vec::<Span>::new());
    // One more than a list takes, so that too many are refused and not cut.
    for Candidate { span, value, .. } in named.into_iter().take(2 * limits::LIST_ITEMS + 1) {
        let from = spans.last().map_or(0, |last| last.end);
        let edit = edit(sentence, from, &span, edits.last().map(|(edit, _)| *edit));
        if from > 0 && takes_back(sentence.at(from)) {
            edits.pop();
        }
        edits.push((edit, vet(list.param.item(), &value).unwrap_or(value)));
        spans.push(span);
    }
    // "Swap ham for tuna" is not done by half.
    if edits.last().is_some_and(|(edit, _)| *edit == Edit::Swap) {
        return (held, spans);
    }
    let has = |wanted| edits.iter().any(|(edit, _)| *edit == wanted);
    let is_restated = edits.len() > 1 || sentence.has("no|make it|make that|instead|actually|should be");
    let starts_anew =
        has(Edit::Only) || has(Edit::Name) && is_restated && !has(Edit::Remove) && !has(Edit::Add);
    let mut items = if starts_anew { Vec::new() } else { held.clone() };
    let is_same = |a: &Value, b: &Value| {
        a == b || a.as_str().zip(b.as_str()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    let can_repeat =
        matches!(list.param.item().kind, ParamType::Number | ParamType::Money | ParamType::Duration);
    for (edit, value) in edits {
        if matches!(edit, Edit::Remove | Edit::Swap) {
            items.retain(|item| !is_same(item, &value));
        } else if can_repeat || !items.iter().any(|item| is_same(item, &value)) {
            items.push(value);
        }
    }
    // "No olives" before any were chosen says nothing of what is wanted.
    if items.is_empty() && held.is_empty() {
        spans.clear();
    }
    (items, spans)
}

/// The words that stand in a row with a list's items, and were not understood: "ham and *kryptonite*".
pub fn strays(sentence: &Sentence, action: &Declaration, details: &[Detail]) -> Vec<Span> {
    if !details.iter().any(|detail| detail.kind == ParamType::List) {
        return Vec::new();
    }
    let mut own = Stems::of(&[&action.name, &action.title]);
    action.params.iter().flat_map(crate::Param::tree).for_each(|param| own.add(&param.label));
    let is_item = |at: usize| details.iter().any(|it| it.kind == ParamType::List && it.span.contains(&at));
    let is_known =
        |word: &Token| own.has(word) || word.is(PRAISE) || word.is(YES) || Deed::of_word(word).is_some();
    let is_stray = |c: Cursor| {
        (c.sees_if(|word| word.is_content() && !is_known(word)) || sentence.is_mentioned(c.at))
            && !cue(&mut { c })
            && !c.sees("everything|lot|cheers|more|too")
            && !is_used(&(c.at..c.at + 1), details)
    };
    let swap_links = if sentence.has("swap|replace|switch") { "for|with" } else { "" };
    // Each run of items and unknown words that only joints and small words part.
    let (mut c, mut strays, mut run, mut has_item) = (sentence.at(0), Vec::new(), Vec::<Span>::new(), false);
    loop {
        if is_item(c.at) {
            has_item = true;
        } else if is_stray(c) {
            match run.last_mut() {
                Some(last) if last.end == c.at => last.end += 1,
                _ => run.push(c.at..c.at + 1),
            }
        } else if !c.sees_any(&[JOINTS, "a|an|the|some|extra|also|no", swap_links]) || c.sees(STOP) {
            strays.extend(run.drain(..).filter(|_| has_item));
            has_item = false;
            if c.is_done() {
                return strays;
            }
        }
        c.at += 1;
    }
}
