//! What a turn is aimed at, given what came before it: the question, the last lookup or another action.

use super::{
    Move, Open, Scene,
    details::{self, Detail},
    intent::{Fit, Request},
    pick, requests, search,
};
use crate::{
    Args, ParamType,
    declaration::Declaration,
    english::{
        candidates::{Attention, CLEAR, is_prose, offered},
        grammar::{Anchor, Cursor, Entity, Sentence, words::Stems},
        turn,
        verbs::Deed,
    },
};

/// The one of `names` that the turn picks, and the words in it that may hold details.
pub fn chosen<'a>(
    names: &[String],
    request: &Request<'a>,
    scene: Scene<'a>,
) -> Option<(&'a Declaration, &'a str)> {
    if let Some(position) = pick::position(request.sentence, names.len()) {
        return Some((scene.find(names.get(position)?)?, ""));
    }
    let mut fits = request.best(scene.actions);
    fits.retain(|fit| names.contains(&fit.action.name));
    let [only] = fits[..] else { return None };
    Some((only.action, request.sentence.text))
}

/// Whether the turn only gives the last lookup other details: "and on Monday?"
pub fn follows_up(lookup: &Declaration, fits: &[Fit], sentence: &Sentence, is_busy: bool) -> bool {
    // While an action waits, a bare "Monday" answers its question.
    let may_be_period = sentence.len() <= 6 && lookup.params.iter().any(|it| it.kind == ParamType::DateRange);
    let is_in_doubt = fits.is_empty() && (sentence.is_terse || may_be_period);
    let stays_on_it = adds_on(sentence)
        && fits.iter().any(|fit| fit.action.name == lookup.name)
        && fits.iter().all(|fit| fit.verb == 0 || fit.action.name == lookup.name);
    (stays_on_it || is_in_doubt && (!is_busy || adds_on(sentence))) && {
        let details = details::read(sentence, lookup, &Args::new(), &|_| Attention::Unasked);
        !details.is_empty() && details.len() >= sentence.mentions.len()
    }
}

pub fn adds_on(sentence: &Sentence) -> bool {
    let mut c = sentence.at(0);
    c.skip("ok|thanks|great|,|.");
    c.sees("and|also|what about|how about|same for|same but|now|just|only")
}

/// What the turns so far say of a day or an hour without naming it: "next week", "in the evening".
pub fn left_rough(sentence: &Sentence) -> Anchor {
    let names_day = sentence.mentions_any(|it| matches!(it, Entity::Day(_)));
    let names_hour = sentence.mentions_any(|it| matches!(it, Entity::Clock(_) | Entity::Number(_)));
    Anchor {
        part: sentence.day_part.filter(|_| !names_hour),
        is_next_week: !names_day
            && (sentence.anchor.is_next_week || sentence.has("next week") && !sentence.has("not")),
        ..Anchor::default()
    }
}

/// Whether the turn answers the question and asks for nothing, though it has a word of another action:
/// "Thursday? I'm free then."
pub fn answers(open: Open, sentence: &Sentence, fits: &[Fit]) -> bool {
    let Some(asked) = open.asked else { return false };
    let is_picked = !open.labels.is_empty() && search::picked(open, sentence).is_some();
    is_picked
        || asked.kind != ParamType::String
            && fits.iter().all(|fit| fit.verb < 2)
            && !sentence.places().any(|c| turn::starts_question(c) || c.sees("any|anything"))
            && offered(sentence, asked, Attention::Asked).iter().any(|candidate| candidate.rank >= CLEAR)
}

pub fn wants_text(open: Open) -> bool {
    open.asked.is_some_and(|param| param.kind == ParamType::String)
}

/// The other actions that a turn clearly asks for while `open` is waiting.
pub fn rivals<'a>(open: Open, fits: &[Fit<'a>], request: &Request) -> Vec<Fit<'a>> {
    let (wants_text, wants_prose) = (wants_text(open), open.asked.is_some_and(is_prose));
    let own = request.fit(open.declaration).score();
    let mut rivals = fits.to_vec();
    rivals.retain(|fit| {
        let is_lookup = !fit.action.needs_yes();
        // Any words could answer a question for text, so a topic alone is not enough there.
        let is_clear =
            fit.verb > 1 || !wants_text && (fit.topic > 4 + own || is_lookup && request.asks_to(Deed::Find));
        let is_asked_for = is_lookup && request.is_question && fit.topic > 0 && (!wants_prose || fit.verb > 0)
                || !wants_prose && fit.topic > 1 && is_clear
                // With no details to correct, "reschedule instead" is another action.
                || open.declaration.params.is_empty() && fit.verb > 2;
        fit.action.name != open.declaration.name && fit.score() > own && is_asked_for
    });
    rivals
}

/// "Cancel the demo", "I don't want it any more", or "keep it" when the action cancels something.
pub fn gives_up(open: Open, request: &Request) -> bool {
    let sentence = request.sentence;
    // "I don't want a demo", "don't book it": the action's own words and no others, denied.
    let names = Stems::of(&[&open.declaration.name, &open.declaration.title]);
    let is_own =
        |c: Cursor| !c.sees_noun() || c.sees("anymore|more|longer") || c.sees_if(|word| names.has(word));
    let is_denied = sentence.has("not want|not need|no longer")
        && !sentence.has("want to give|want to say|need to")
        || sentence.places().any(|c| c.follows("do not") && c.sees_if(|word| names.has(word)));
    let is_declined = is_denied
        && sentence.mentions.is_empty()
        && (sentence.places().all(is_own) || sentence.has("anymore|after all"))
        || open.suggestions.is_empty() && turn::refuses(sentence) && sentence.has("thanks|thank you");
    let (ends, spares) = (sentence.has("cancel|never mind|forget"), sentence.has("not cancel|not forget"));
    if Deed::of_action(open.declaration) == Some(Deed::Cancel) {
        spares || sentence.has("keep|never mind")
    } else {
        !request.is_question && (ends && !spares || is_declined)
    }
}

/// The answer to "don't pay Sue 20" or "cancel the 20 euros": one clause, whose values are what the user does not want.
/// A list has its own words for that.
pub fn denial(open: Open, sentence: &Sentence) -> Option<Move> {
    let action = open.declaration;
    (open.in_review && action.params.iter().all(|param| param.kind != ParamType::List)).then_some(())?;
    let mut c = sentence.at(0);
    c.skip("actually|oh|no|wait|please|,");
    let cancels = Deed::of_action(action) != Some(Deed::Cancel) && c.sees("cancel");
    let goes_on =
        |at| !sentence.is_mentioned(at) && sentence.at(at).sees(",|;|.|and|but|instead|until|before");
    let is_one_clause = !(c.at..sentence.len().saturating_sub(1)).any(goes_on);
    ((cancels || c.eat("do not") && requests::opens(action, c)) && is_one_clause).then_some(())?;
    let mut details = requests::read(sentence, action);
    details.retain(|detail| !detail.value.is_null());
    // "Don't book Friday" may only be about the day, but "don't pay Bob" is about the payment.
    let is_held =
        |it: &Detail| open.args.get(&it.param.name).is_some_and(|held| it.param.means_same(&it.value, held));
    let is_about_all = details.iter().any(|it| it.param.search || cancels && it.param.required);
    (!details.is_empty()).then(|| {
        if is_about_all && details.iter().all(is_held) { Move::Cancel } else { Move::AskWhatToChange }
    })
}

/// Whether the turn finds fault with a read-back.
pub fn objects(sentence: &Sentence) -> bool {
    turn::finds_fault(sentence)
        || !sentence.mentions.is_empty()
        || sentence.has("no|nope|not quite|actually|rather|but|too")
}
