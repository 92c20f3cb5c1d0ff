//! Downloads the sales as a file.

use gloo_net::http::Request;
use leptos::{prelude::*, wasm_bindgen::JsCast, web_sys::HtmlElement};
use leptos_avatar_actions::prelude::*;
use serde::Deserialize;

use super::Filters;

#[derive(Deserialize)]
struct Export {
    format: String,
    #[serde(flatten)]
    filters: Filters,
}

/// The read-back names what the dashboard shows as its subject, and any filter of the export's own as a detail.
pub fn export_report(shown: Memo<Filters>) -> ActionDefinition {
    let export = move |Export { format, filters }, context: ActionContext| async move {
        let filters = shown.get().with(filters);
        let url = format!("/api/sales/{format}{}", filters.query());
        let file = fetch(&url, &context).await.ok_or(ActionError::new("the report could not be made"))?;
        let href = format!("data:text/plain;charset=utf-8,{}", js_sys::encode_uri_component(&file));
        let link = document().create_element("a").map_err(ActionError::opaque)?;
        for (name, value) in [("href", href), ("download", format!("sales.{format}"))] {
            link.set_attribute(name, &value).map_err(ActionError::opaque)?;
        }
        link.unchecked_into::<HtmlElement>().click();
        Ok(format!("The {} results for {filters} are downloading.", filters.sales().len()))
    };
    ActionDefinition::for_project("exportReport", 2, export)
        .subject(move || format!("the dashboard shows {}", shown.get()))
}

async fn fetch(url: &str, context: &ActionContext) -> Option<String> {
    let response = Request::get(url).abort_signal(context.signal().as_ref()).send().await.ok()?;
    Some(response).filter(|response| response.ok())?.text().await.ok()
}
