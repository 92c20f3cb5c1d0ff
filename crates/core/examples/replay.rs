//! Plays conversation cases on the test kit: one JSON case per line in, one JSON result per line out.
//!
//! `docs/replay.md` has the format.

use std::{
    error::Error,
    future::pending,
    io::{self, BufRead, Write},
    time::Duration,
};

use avatar_actions_core::{
    ActionDefinition, ActionError, Args, Check, DateTime, Field, Language, Param, Stage, Ui,
    testing::{Conversation, Registered, StandIn},
};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Case {
    id: String,
    now: DateTime,
    locale: Option<String>,
    actions: Vec<Action>,
    #[serde(default)]
    app: App,
    steps: Vec<Step>,
}

#[derive(Clone, PartialEq, Deserialize)]
struct Action {
    name: String,
    #[serde(default)]
    description: String,
    title: Option<String>,
    #[serde(default)]
    examples: Vec<String>,
    kind: Option<String>,
    #[serde(default)]
    ui: Value,
    #[serde(default)]
    params: Vec<Param>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct App {
    handler: Value,
    check: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Say(String),
    Input { action: String, args: Args },
    Confirm(Report),
    Cancel(serde::de::IgnoredAny),
    WaitMs(u64),
    Declare(Vec<Action>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Latest,
    FirstReview,
}

impl App {
    fn define(&self, action: &Action) -> ActionDefinition {
        let handler = match (&self.handler, self.handler["error"].as_str()) {
            (Value::String(_), _) => StandIn::new().hangs(),
            (_, Some(words)) => StandIn::new().fails(ActionError::new(words)),
            (handler, None) => StandIn::new().answers(handler["ok"].as_str().unwrap_or("Done.")),
        };
        let declare =
            if action.kind.as_deref() == Some("lookup") { StandIn::lookup } else { StandIn::action };
        let mut definition = declare(handler, &action.name, &action.description).ui(ui(&action.ui));
        definition =
            action.title.iter().fold(definition.examples(&action.examples), |it, title| it.title(title));
        for param in &action.params {
            definition = definition.param(labelled(param.clone()));
            if param.check {
                let rule = self.check.clone();
                definition = definition.check(Field::untyped(&param.name), |value, _| check(rule, value));
            }
        }
        definition
    }
}

/// With the usual label wherever the case gives none.
fn labelled(mut param: Param) -> Param {
    if param.label.is_empty() {
        param.label = Param::new(&param.name, param.kind).label;
    }
    param.items = param.items.map(|item| labelled(*item).into());
    param.fields = param.fields.into_iter().map(labelled).collect();
    param
}

fn ui(hints: &Value) -> Ui {
    let ui = match &hints["inputs"] {
        Value::Array(params) => Ui::new().inputs(params.iter().filter_map(Value::as_str)),
        Value::String(_) => Ui::new().all_inputs(),
        _ => Ui::new(),
    };
    if hints["review"] == true { ui.review() } else { ui }
}

async fn check(rule: Value, value: Value) -> Result<Check<Value>, ActionError> {
    let list = |key| rule.get(key).and_then(Value::as_array).cloned().unwrap_or_default();
    match rule.as_str() {
        Some("hang") => pending().await,
        Some("error") => Err(ActionError::opaque("the check is broken")),
        _ if list("refuse").contains(&value) => {
            Ok(Check::refuse(rule["reason"].as_str().unwrap_or_default()).suggest(list("suggestions")))
        }
        _ => Ok(Check::pass()),
    }
}

fn play(case: Case) -> Value {
    let mut chat = Conversation::at(case.now);
    if let Some(locale) = &case.locale {
        chat.speak(Language::for_tag(locale).unwrap_or_else(|| Language::new(locale)), locale);
    }
    let mut registered: Vec<(Action, Registered)> = Vec::new();
    for step in [Step::Declare(case.actions)].into_iter().chain(case.steps) {
        match step {
            Step::Say(text) => _ = chat.send(&text),
            Step::Input { action, args } => _ = chat.input(&action, args),
            Step::Confirm(Report::Latest) => _ = chat.confirm(),
            Step::Confirm(Report::FirstReview) => {
                if let Some(report) =
                    chat.reports().iter().find(|report| report.stage == Stage::Review).cloned()
                {
                    chat.confirm_report(&report);
                }
            }
            Step::Cancel(_) => _ = chat.cancel(),
            Step::WaitMs(millis) => chat.wait(Duration::from_millis(millis)),
            Step::Declare(actions) => {
                for (_, gone) in registered.extract_if(.., |(known, _)| !actions.contains(known)) {
                    chat.unregister(gone);
                }
                for action in actions {
                    if !registered.iter().any(|(known, _)| *known == action) {
                        let registration = chat.register(case.app.define(&action));
                        registered.push((action, registration));
                    }
                }
            }
        }
    }
    json!({
        "id": case.id,
        "reports": chat.reports(),
        "runs": Value::from_iter(chat.runs().iter().map(|run| json!({ "name": run.name, "args": run.args }))),
        "said": chat.said(),
        "errors": Value::from_iter(chat.errors().iter().map(|error| error.code.as_str())),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut results = io::stdout().lock();
    for (at, line) in io::stdin().lock().lines().enumerate() {
        let line = line?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            let case =
                serde_json::from_str(line).map_err(|error| format!("case on line {}: {error}", at + 1))?;
            writeln!(results, "{}", play(case))?;
        }
    }
    Ok(())
}
