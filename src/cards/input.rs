//! Asks for one detail.

use avatar_actions_core::language::Phrase;

use super::{
    Card, Kind, awaited, details,
    field::Field,
    frame::{cancel, frame, header, notice, unsent},
};
use crate::{
    ActionFlow, Args, Awaiting, DateTime, Param, ParamType, Refusal, Value,
    hooks::Request,
    markup::{El, Icon, button, el},
};

pub(super) fn card(card: Card, flow: &ActionFlow) -> El {
    let param = &asked(flow);
    let hint = match &flow.awaiting {
        Some(Awaiting::Input { refusal: Some(refusal), .. }) => Some(refused(card, param, refusal)),
        _ => None,
    };
    let state = if hint.is_some() { "refused" } else { "asking" };
    let field =
        Field { card, param, hint, submit: "card.continue", other_button: cancel(card), on_sent: |_, _| () };
    frame(card, flow, Kind::Input, state)
        .attr("data-param", awaited(flow))
        .child(header(flow, Icon::PENCIL, &step(card, flow)))
        .child(details::so_far(card, flow))
        .child(field.form())
        .child_if(unsent(card))
}

/// A bridge's flow may list no params, so `awaiting` alone is enough.
fn asked(flow: &ActionFlow) -> Param {
    flow.param(awaited(flow)).cloned().unwrap_or_else(|| match &flow.awaiting {
        Some(Awaiting::Input { param, kind, values, .. }) => {
            let mut param = Param::new(param, *kind);
            param.values = values.clone();
            param
        }
        _ => Param::default(),
    })
}

fn step(card: Card, flow: &ActionFlow) -> String {
    let steps = flow.params.iter().filter(|param| param.required).count();
    if steps < 2 {
        return card.words.text("card.only_step");
    }
    let step = steps.saturating_sub(flow.missing.len().saturating_sub(1));
    card.words.phrase(&Phrase::new("card.step").with("step", step).with("steps", steps))
}

/// Why the last value was not taken, with a button for each that would be.
fn refused(card: Card, param: &Param, Refusal { reason, suggestions, .. }: &Refusal) -> El {
    el("div", "ava-refusal")
        .child(notice(&card.words.phrase(&Phrase::new("card.refusal").with("reason", reason.as_str()))))
        .child_if((!suggestions.is_empty()).then(|| suggested(card, param, suggestions)))
}

fn suggested(card: Card, param: &Param, suggestions: &[Value]) -> El {
    let shown = |param: &Param, value: &Value| card.words.value(param, value, &Args::new());
    // Times on one day are listed under that day, so that each button is short.
    let moment = |value: &Value| {
        value.as_str()?.parse::<DateTime>().ok().filter(|_| param.kind == ParamType::DateTime)
    };
    let day_of = |value: &Value| moment(value).map(DateTime::date);
    let day = suggestions
        .first()
        .and_then(day_of)
        .filter(|day| suggestions.iter().all(|it| day_of(it) == Some(*day)));
    let caption = match day {
        Some(day) => shown(&Param::new("", ParamType::Date), &day.into()),
        None => card.words.text("card.suggestions"),
    };
    let choice = |value: &Value| {
        let text = match day.and(moment(value)) {
            Some(moment) => shown(&Param::new("", ParamType::Time), &moment.time().into()),
            None => shown(param, value),
        };
        let args = Args::new().with(&param.name, value.clone());
        // With a key, a button that has the focus cannot come to stand for another value.
        let button = button("chip").key(&[caption.as_str(), &text].concat()).text(&text);
        button.on("click", move |_| _ = card.send(Request::Input(args.clone())))
    };
    el("div", "ava-suggestions")
        .child(el("p", "ava-caption").text(&caption))
        .children(suggestions.iter().map(choice))
}
