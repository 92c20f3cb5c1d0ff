//! The pages, rendered under a strict content security policy.

use axum::{
    Router,
    http::{
        StatusCode,
        header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    },
    routing::get,
};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, ResponseOptions, generate_route_list, render_app_to_stream};

use crate::app::App;

pub fn router() -> Router {
    let css = [booking::STYLESHEET, include_str!("../../style/sales.css")].concat();
    let options = LeptosOptions::builder().output_name("fullstack").build();
    Router::new()
        .leptos_routes(&options, generate_route_list(App), shell)
        .route("/site.css", get(([(CONTENT_TYPE, "text/css")], css)))
        .fallback(render_app_to_stream(not_found))
        .with_state(options)
}

/// The site, whose router says that there is no such page.
fn not_found() -> impl IntoView {
    use_context::<ResponseOptions>().inspect(|response| response.set_status(StatusCode::NOT_FOUND));
    shell()
}

fn shell() -> impl IntoView {
    let nonce = use_nonce().map(|nonce| nonce.to_string()).unwrap_or_default();
    let policy = format!(
        "default-src 'self'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; style-src 'self' 'nonce-{nonce}'; \
         img-src data:; frame-ancestors 'none'"
    );
    if let (Some(response), Ok(policy)) = (use_context::<ResponseOptions>(), policy.parse()) {
        response.insert_header(CONTENT_SECURITY_POLICY, policy);
    }
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8"/>
                <meta name="viewport" content="width=device-width, initial-scale=1"/>
                <title>"Crateway"</title>
                <link rel="icon" href="data:,"/>
                <link rel="stylesheet" href="/site.css"/>
                <script type="module" nonce=nonce>"import start from '/pkg/fullstack.js'; start();"</script>
            </head>
            <body><App/></body>
        </html>
    }
}
