//! Asks for one detail.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    Card, Kind, awaited, details,
    field::Field,
    focus,
    frame::{cancel, frame, header, notice, unsent},
};
use crate::{
    Args, Awaiting, DateTime, Param, ParamType, Refusal, Value,
    markup::{El, Icon, button, each, el},
};

pub(super) fn card(card: Card) -> El {
    let flow = card.flow();
    let param = asked(card);
    let field = Field {
        card,
        text: card.board.typed(&flow.action_id, &param.name),
        param,
        hint: Some(refused(card)),
        submit: "card.continue",
        other_button: cancel(card),
        on_sent: Box::new(|_| ()),
    };
    frame(card, Kind::Input)
        .bind("data-state", move || Some(if refusal(card).is_some() { "refused" } else { "asking" }.into()))
        .attr("data-param", awaited(&flow))
        .child(header(card, Icon::PENCIL.into(), move || step(card)))
        .child(details::so_far(card))
        .child(field.form())
        .child(unsent(card))
}

/// A bridge's flow may list no params, so `awaiting` alone is enough.
fn asked(card: Card) -> Param {
    let flow = card.flow();
    flow.param(awaited(&flow)).cloned().unwrap_or_else(|| match &flow.awaiting {
        Some(Awaiting::Input { param, kind, values, .. }) => {
            let mut param = Param::new(param, *kind);
            param.values.clone_from(values);
            param
        }
        _ => Param::default(),
    })
}

fn step(card: Card) -> String {
    let flow = card.flow();
    let steps = flow.params.iter().filter(|param| param.required).count();
    if steps < 2 {
        return card.words.text("card.only_step");
    }
    let step = steps.saturating_sub(flow.missing.len().saturating_sub(1));
    card.words.phrase(&Phrase::new("card.step").with("step", step).with("steps", steps))
}

fn refusal(card: Card) -> Option<Refusal> {
    match card.flow().awaiting? {
        Awaiting::Input { refusal, .. } => refusal,
        _ => None,
    }
}

/// Why the last value was not taken, with a button for each that would be.
fn refused(card: Card) -> AnyView {
    let key = |Refusal { reason, suggestions, .. }| format!("{reason}{}", Value::from(suggestions));
    each(
        move || Vec::from_iter(refusal(card).map(key)),
        move |_| {
            on_cleanup(focus::rescue);
            let Refusal { reason, suggestions, .. } = refusal(card).unwrap_or_default();
            let reason = Phrase::new("card.refusal").with("reason", reason);
            el("div", "ava-refusal")
                .child(notice(el("p", "").text(move || card.words.phrase(&reason))))
                .children((!suggestions.is_empty()).then(|| suggested(card, &suggestions)))
                .into()
        },
    )
}

fn suggested(card: Card, suggestions: &[Value]) -> El {
    let param = asked(card);
    let shown = move |element: El, param: Param, value: Value| {
        element.text(move || card.words.value(&param, &value, &Args::new()))
    };
    // Times on one day are listed under that day, so that each button is short.
    let moment = |value: &Value| {
        value.as_str()?.parse::<DateTime>().ok().filter(|_| param.kind == ParamType::DateTime)
    };
    let day_of = |value: &Value| moment(value).map(DateTime::date);
    let day = suggestions
        .first()
        .and_then(day_of)
        .filter(|day| suggestions.iter().all(|it| day_of(it) == Some(*day)));
    let caption = el("p", "ava-caption");
    let caption = match day {
        Some(day) => shown(caption, Param::new("", ParamType::Date), day.into()),
        None => caption.says(card.words, "card.suggestions"),
    };
    let choice = |value: &Value| {
        let args = Args::new().with(&param.name, value.clone());
        let button = button("chip").on("click", move |_| _ = card.sent(card.handle.input(args.clone())));
        match day.and(moment(value)) {
            Some(moment) => shown(button, Param::new("", ParamType::Time), moment.time().into()),
            None => shown(button, param.clone(), value.clone()),
        }
    };
    el("div", "ava-suggestions").child(caption).children(suggestions.iter().map(choice))
}
