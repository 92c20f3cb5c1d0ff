//! The tools that the browser holds, kept in step with the registered actions.

use js_sys::{JSON, Promise};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::AbortController;

use super::{call::call, tool};
use crate::{
    browser::{self, reflect},
    hooks::AvatarHandle,
};

pub(super) struct ToolRegistry {
    avatar: AvatarHandle,
    /// `document.modelContext`.
    context: JsValue,
    tools: Vec<Registered>,
}

/// Dropping it unregisters the tool. A call under way still gets its answer.
struct Registered {
    tool: Value,
    registration: AbortController,
}

impl Drop for Registered {
    fn drop(&mut self) {
        self.registration.abort();
    }
}

impl ToolRegistry {
    pub fn new(avatar: AvatarHandle, context: JsValue) -> Self {
        Self { avatar, context, tools: Vec::new() }
    }

    /// A tool that has not changed stays, since an agent's handle to it would not outlive a new registration.
    pub fn update(&mut self) {
        let Some(runtime) = self.avatar.runtime() else { return };
        let wanted: Vec<_> = (runtime.client.borrow().registered())
            .filter_map(|(_, action, version)| {
                tool::describe(action, version, runtime.backend.project.as_deref())
            })
            .collect();
        self.tools.retain(|registered| wanted.contains(&registered.tool));
        for tool in wanted {
            if !self.tools.iter().any(|registered| registered.tool == tool) {
                self.tools.extend(self.register(tool));
            }
        }
    }

    fn register(&self, tool: Value) -> Option<Registered> {
        let (name, registration) = (tool["name"].as_str()?.to_owned(), AbortController::new().ok()?);
        let (object, signal) = (to_js(&tool), registration.signal());
        reflect::set(&object, "execute", &self.execute(name.clone()));
        let options = reflect::object(&[("signal", signal.clone().into())]);
        let answer = reflect::call(&self.context, "registerTool", &[object, options.into()]);
        let answer =
            JsFuture::from(answer.map_or_else(|error| Promise::reject(&error), |ok| Promise::resolve(&ok)));
        spawn_local(async move {
            if let Err(error) = answer.await
                && !signal.aborted()
            {
                let reason = reflect::get(&error, "message").as_string().unwrap_or_default();
                browser::warn(&format!("WebMCP did not take the tool `{name}`: {reason}"));
            }
        });
        Some(Registered { tool, registration })
    }

    /// It never rejects, since the browser hides a rejection's message from the agent.
    fn execute(&self, name: String) -> JsValue {
        let avatar = self.avatar;
        Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(move |input, options| {
            let name = name.clone();
            future_to_promise(async move {
                Ok(to_js(&call(avatar, name, &input, reflect::get(&options, "signal").dyn_into().ok()).await))
            })
        })
        .into_js_value()
    }
}

fn to_js(json: &Value) -> JsValue {
    JSON::parse(&json.to_string()).unwrap_or_default()
}
