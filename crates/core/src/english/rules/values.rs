//! Which action a turn is for, by the values in it: "Thursday at 2pm", "has A-1042 shipped?".

use super::{
    Scene, details,
    intent::{Fit, Request},
};
use crate::{
    declaration::Declaration,
    english::{
        grammar::{Cursor, Entity},
        verbs::Deed,
    },
};

/// The actions that can use every value in the turn, where its words (`fits`) point to none that can, or to several.
pub fn point_at<'a>(
    fits: &[Fit],
    request: &Request,
    scene: Scene<'a>,
    knows_day: bool,
) -> Option<Vec<Fit<'a>>> {
    let (sentence, open) = (request.sentence, scene.lookup.or(scene.action));
    let has_code = sentence.mentions_any(|it| matches!(it, Entity::Code));
    let has_hour = sentence.mentions_any(|it| matches!(it, Entity::Clock(_) | Entity::Number(_)));
    let has_when = sentence.mentions_any(|it| matches!(it, Entity::Day(_) | Entity::Clock(_)));
    let has_form = has_code || has_when || knows_day && has_hour;
    let takes_all = |action: &Declaration| {
        let details = details::at_start(sentence, action, knows_day);
        // Beside a code, a day only asks about the thing: "is A-1042 coming today?"
        details::unused(sentence, &details)
            .all(|it| has_code && !action.needs_yes() && matches!(it.entity, Entity::Day(_)))
    };
    let is_open_question = || match (open, fits) {
        // While an action is open, only an inquiry looks elsewhere.
        (Some(open), _) => {
            request.is_inquiry && fits.iter().all(|fit| fit.action.name == open.declaration.name)
        }
        (None, []) => true,
        (None, [only]) => {
            has_hour && !only.action.needs_yes() && !request.is_inquiry && !takes_all(only.action)
        }
        (None, _) => fits.iter().filter(|fit| fit.action.needs_yes() || takes_all(fit.action)).count() < 2,
    };
    let is_denial = request.looks_back() && !has_code || sentence.has("not|cancel");
    (has_form && sentence.is_short() && !is_denial && is_open_question()).then_some(())?;

    let is_idle = |c: Cursor| {
        sentence.is_mentioned(c.at)
            || !c.sees_noun()
            || c.sees("take|time|times|slot|morning|afternoon|evening")
    };
    let names_no_subject = sentence.places().all(is_idle) || request.is_inquiry && sentence.has("anything");
    let is_meant = |action: &&&Declaration| {
        let deed = Deed::of_action(action);
        let is_named = request.fit(action).topic > 0 || request.gives_order() && request.main_deed() == deed;
        let suits = match action.needs_yes() {
            true => !request.is_inquiry && !matches!(deed, Some(Deed::Cancel | Deed::Change)),
            false => !request.gives_order(),
        };
        suits && (is_named || names_no_subject || has_code && !action.needs_yes()) && takes_all(action)
    };
    let mut found: Vec<_> =
        scene.actions.iter().filter(is_meant).map(|action| Fit { action, topic: 1, verb: 0 }).collect();
    // A statement is for an action, if there is one.
    if !has_code && found.iter().any(|fit| fit.action.needs_yes()) {
        found.retain(|fit| fit.action.needs_yes());
    }
    (!found.is_empty()).then_some(found)
}
