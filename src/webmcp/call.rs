//! One call of a tool: it gives its details to the flow, and waits for the end.

use std::rc::Rc;

use avatar_actions_core::{
    client::{Effect, Input},
    wire::Settled,
};
use futures_channel::mpsc::unbounded;
use futures_util::StreamExt;
use js_sys::JSON;
use leptos::prelude::GetUntracked;
use serde_json::{Value, json};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::AbortSignal;

use crate::{Args, Outcome, Stage, hooks::AvatarHandle, runtime::Contribution};

pub(super) async fn call(
    avatar: AvatarHandle,
    name: String,
    input: &JsValue,
    signal: Option<AbortSignal>,
) -> Value {
    let json = JSON::stringify(input).ok().and_then(|json| json.as_string());
    let Some(args) = json.and_then(|json| serde_json::from_str(&json).ok()) else {
        return refused("the input must be a JSON object of up to 32 levels");
    };
    let answer = wait_for(avatar, name, args, signal).await;
    answer.unwrap_or_else(|| refused("the call was aborted, or the page's assistant is gone"))
}

async fn wait_for(
    avatar: AvatarHandle,
    name: String,
    args: Args,
    signal: Option<AbortSignal>,
) -> Option<Value> {
    let runtime = avatar.runtime().filter(|_| !signal.as_ref().is_some_and(AbortSignal::aborted))?;
    let (request, (end, mut ending)) = (avatar.state.next_id(), unbounded());
    let abort = end.clone();
    // No component holds it, so a handler that leaves the page with the `WebMcp` on it is still heard.
    let observer = runtime.add(Contribution::Observer(Rc::new(move |effect| match effect {
        Effect::Settled(settled) if settled.request == request => {
            _ = end.unbounded_send(Some(answer(settled)))
        }
        _ => {}
    })));

    let answer = if runtime.dispatch(Input::Details { name: Some(name), args, request: Some(request) }) {
        let on_abort = Closure::<dyn Fn()>::new(move || _ = abort.unbounded_send(None));
        signal.iter().for_each(|signal| signal.set_onabort(Some(on_abort.as_ref().unchecked_ref())));
        let answer = ending.next().await.flatten();
        signal.iter().for_each(|signal| signal.set_onabort(None));
        if answer.is_none() {
            runtime.dispatch(Input::Withdraw(request));
        }
        answer
    } else {
        avatar.last_error().try_get_untracked().flatten().map(|error| refused(&error.message))
    };
    runtime.remove(observer);
    answer
}

fn refused(why: &str) -> Value {
    json!({ "status": "refused", "message": why })
}

fn answer(Settled { stage, args, outcome, data, .. }: &Settled) -> Value {
    let (status, message) = match (stage, outcome) {
        (_, Some(Outcome { uncertain: true, message, .. })) => {
            ("unknown", format!("It may have gone through: {message}"))
        }
        (_, Some(Outcome { ok: true, message, .. })) => ("done", message.clone()),
        (Stage::Done, Some(outcome)) => ("failed", outcome.message.clone()),
        (_, Some(outcome)) => ("refused", outcome.message.clone()),
        (Stage::Cancelled, None) => ("cancelled", "The user declined. Nothing has run.".into()),
        (_, None) => {
            ("expired", "It was not confirmed in time, was replaced or went away. Nothing has run.".into())
        }
    };
    let mut answer = json!({ "status": status, "message": message });
    // The user or a later call may have changed what this one asked for.
    if *stage == Stage::Done && !args.is_empty() {
        answer["details"] = args.clone().into();
    }
    if let Some(data) = data {
        answer["data"] = data.clone();
    }
    answer
}
