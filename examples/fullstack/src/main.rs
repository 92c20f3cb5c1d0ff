//! `scripts/demo fullstack` builds this for the browser and for the host, and runs the latter.

// The types of nested views are deeper than the compiler allows by default.
#![recursion_limit = "256"]

mod app;
mod calendar;
mod sales;
#[cfg(not(target_arch = "wasm32"))]
mod server;

#[cfg(not(target_arch = "wasm32"))]
#[tokio::main]
async fn main() -> std::process::ExitCode {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    let served = server::serve().await.inspect_err(|error| tracing::error!("{error}"));
    u8::from(served.is_err()).into()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(app::App);
}
