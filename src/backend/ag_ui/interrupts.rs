//! What an agent waits for at the end of a run. Frameworks say that in different places, and take different answers.

use avatar_actions_core::assistant::model::{Call, Resume};
use serde_json::{Value, json};

use super::{Fault, calls::Calls, items};

pub(super) struct Interrupt {
    pub id: String,
    /// The call that it wants approved, if it is such a one.
    pub call_id: Option<String>,
    pub message: String,
    pub answer: Answer,
}

/// The form of a yes or a no.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    /// `{"approved": true}`, where a no might be taken for a yes: LangGraph's `if interrupt(..)` does that.
    Any,
    /// `{"approved": bool}`
    Approved,
    /// ADK's `{"confirmed": bool}`
    Confirmed,
    /// LangChain's `{"decisions": [{"type": "approve"}]}`
    Decisions,
}

impl Interrupt {
    /// One in the outcome of `RUN_FINISHED`.
    pub fn standard(interrupt: &Value, calls: &mut Calls) -> Result<Self, Fault> {
        // Mastra announces a call that awaits approval nowhere else.
        let held = &interrupt["metadata"]["mastra"];
        if let Some((id, name)) = interrupt["toolCallId"].as_str().zip(held["toolName"].as_str()) {
            calls.add_whole(id, name, &held["args"].to_string())?;
        }
        let read = Self::of(&interrupt["id"], interrupt, &interrupt["metadata"]["langgraph"]["raw"], calls)?;
        // ADK asks through a call of its own, and gives the one that it holds a result for the time being.
        let Some(held) = interrupt["metadata"]["adk"]["originalFunctionCall"]["id"].as_str() else {
            return Ok(read);
        };
        calls.withdraw(&read.id);
        calls.reopen(held);
        Ok(Self { call_id: Some(held.into()), answer: Answer::Confirmed, ..read })
    }

    /// LangGraph's `on_interrupt` event. Its value is whatever the graph has chosen, as JSON text.
    pub fn custom(event: &Value, calls: &Calls) -> Result<Self, Fault> {
        let text = event["value"].as_str().and_then(|text| serde_json::from_str(text).ok());
        let (value, id) = (text.as_ref().unwrap_or(&event["value"]), &event["rawEvent"]["id"]);
        Self::of(if id.is_string() { id } else { &event["name"] }, value, value, calls)
    }

    fn of(id: &Value, fields: &Value, graphs_value: &Value, calls: &Calls) -> Result<Self, Fault> {
        let (id, schema) = (id.as_str().ok_or(Fault::Malformed)?.to_owned(), &fields["responseSchema"]);
        if let Some(call) = decided_call(graphs_value, calls) {
            return Ok(Self {
                id,
                call_id: Some(call.id.clone()),
                message: String::new(),
                answer: Answer::Decisions,
            });
        }
        let asks_only_approval = !schema["properties"]["approved"].is_null()
            && items(&schema["required"]).all(|it| it == "approved");
        let answer = if asks_only_approval { Answer::Approved } else { Answer::Any };
        let is_approval = asks_only_approval || schema.is_null() && fields["reason"] == "tool_call";
        let call_id = fields["toolCallId"].as_str().filter(|_| is_approval).map(str::to_owned);
        Ok(Self { id, call_id, message: fields["message"].as_str().unwrap_or_default().into(), answer })
    }
}

/// The one call that LangChain's `HumanInTheLoopMiddleware` asks about. It names it only by its name and arguments.
fn decided_call<'a>(value: &Value, calls: &'a Calls) -> Option<&'a Call> {
    let [request] = value["action_requests"].as_array()?.as_slice() else { return None };
    let allows =
        |decision: &str| items(&value["review_configs"][0]["allowed_decisions"]).any(|it| it == decision);
    let is_it = |call: &&Call| {
        request["name"] == call.name
            && serde_json::from_str::<Value>(&call.arguments).is_ok_and(|args| args == request["args"])
    };
    calls.unanswered().find(is_it).filter(|_| allows("approve") && allows("reject"))
}

impl Answer {
    pub fn entry(self, Resume { interrupt_id, approved }: &Resume) -> Value {
        let payload = match self {
            Self::Any | Self::Approved => json!({ "approved": approved }),
            Self::Confirmed => json!({ "confirmed": approved }),
            Self::Decisions => {
                json!({ "decisions": [{ "type": if *approved { "approve" } else { "reject" } }] })
            }
        };
        json!({ "interruptId": interrupt_id, "status": "resolved", "payload": payload })
    }
}
