//! Turns about a request that waits: "forget the export", "don't pay Sue", "cancel the second payment".

use serde_json::Value;

use super::{
    details::is_used,
    requests::{AS_WELL, read},
};
use crate::{
    Args,
    declaration::Declaration,
    english::grammar::{Cursor, Sentence, Token, words::Stems},
    reader::AboutWaiting,
};

const DROPPING: &str =
    "drop|cancel|forget about|forget|skip|scrap|remove|never mind|do not|no need to|no need for";
const ANY_REQUEST: &str = "one|request";
const IN_THE_QUEUE: &str = "next|waiting|other";

type Request<'a> = (&'a Declaration, &'a Args);

pub fn about(sentence: &Sentence, waiting: &[Request], open: Option<Request>) -> Option<AboutWaiting> {
    sentence.is_short().then_some(())?;
    let mut c = sentence.at(0);
    c.skip("actually|oh|ok|and|but|no|wait|please|you can|,");
    let verb = c.peek()?;
    let rest =
        c.eat(DROPPING).then(|| Sentence::new(sentence.quote(c.at..sentence.len()), sentence.situation));
    // "Cancel my order" asks for a `cancel_order` that waits.
    let asks_for_one = waiting.iter().any(|(action, _)| names(action).has(verb));
    match rest.filter(|_| !asks_for_one).map(|rest| meant(&rest, waiting, open)).as_deref() {
        Some(&[only]) => only.map(AboutWaiting::Drops),
        Some([_, _, ..]) => Some(AboutWaiting::Unclear),
        _ => names_twin(sentence, waiting, open?).then_some(AboutWaiting::Unclear),
    }
}

/// The requests that all of `words` fit, by their places among `waiting`. The open action has none.
fn meant(words: &Sentence, waiting: &[Request], open: Option<Request>) -> Vec<Option<usize>> {
    let ordinal = |mut c: Cursor| c.ordinal(1..=9).filter(|_| !c.is_done());
    let is_place = |c: Cursor| ordinal(c).is_some() || c.sees("last") && !words.is_mentioned(c.at);
    let is_telling = |c: &Cursor| {
        c.sees_if(|word| word.is_content() || word.is_cardinal())
            && !c.sees_any(&[ANY_REQUEST, IN_THE_QUEUE])
            && !is_place(*c)
    };
    let told: Vec<_> = words.places().filter(is_telling).collect();
    let fits = |(action, args): Request| {
        let mut details = read(words, action);
        details
            .retain(|it| args.get(&it.param.name).is_some_and(|held| it.param.means_same(&it.value, held)));
        let known = [names(action), texts(args)];
        let is_known = |word: &Token| known.iter().any(|stems| has(stems, word));
        told.iter().all(|c| c.sees_if(is_known) || is_used(&(c.at..c.at + 1), &details))
    };
    let open = open.filter(|_| !words.has(IN_THE_QUEUE)).map(|open| (None, open));
    let all = open.into_iter().chain(waiting.iter().enumerate().map(|(at, request)| (Some(at), *request)));
    let fitting: Vec<_> = all.filter(|(_, request)| fits(*request)).map(|(at, _)| at).collect();
    match words.places().find(|c| is_place(*c)).map(ordinal) {
        Some(Some(place)) => fitting.into_iter().skip(place as usize - 1).take(1).collect(),
        Some(None) => fitting.last().copied().into_iter().collect(),
        None if told.is_empty() && !words.has(IN_THE_QUEUE) => Vec::new(),
        None => fitting,
    }
}

/// Whether the turn has a name from another request for the open action: "make Sue's 30", at Bob's payment.
fn names_twin(sentence: &Sentence, waiting: &[Request], (action, args): Request) -> bool {
    let own = [names(action), texts(args)];
    let is_foreign = |word: &&Token| word.is_content() && !own.iter().any(|stems| has(stems, word));
    let mut twins = waiting.iter().filter(|(twin, _)| twin.name == action.name).map(|(_, args)| texts(args));
    // While details are asked for, such a name is an answer.
    action.missing(args).next().is_none()
        && !sentence.has(AS_WELL)
        && twins.any(|twin| sentence.iter().filter(is_foreign).any(|word| has(&twin, word)))
}

fn names(action: &Declaration) -> Stems {
    Stems::of(&[&action.name, &action.title])
}

fn texts(args: &Args) -> Stems {
    let mut stems = Stems::default();
    for (_, value) in args.iter().filter(|(_, value)| matches!(value, Value::String(_) | Value::Number(_))) {
        stems.add_value(&value.to_string());
    }
    stems
}

fn has(stems: &Stems, word: &Token) -> bool {
    stems.has(word) || stems.contains(&word.written())
}
