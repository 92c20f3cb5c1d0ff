use booking::{AssistedPage, BookingDesk, Footer, Logo};
use leptos::prelude::*;
use leptos_avatar_actions::{ServerRecognizer, SpeechServices, prelude::*};
use leptos_router::{
    components::{A, Route, Router, Routes},
    hooks::{use_location, use_navigate},
    path,
};
use serde::Deserialize;
use serde_json::json;

use crate::{
    calendar::ApiCalendar,
    sales::{Dashboard, Filters},
};

#[component]
pub fn App() -> impl IntoView {
    view! { <Router><Site/></Router> }
}

#[component]
fn Site() -> impl IntoView {
    let backend = Backend::server("/avatar/session", || fetch_token("/api/avatar-token"));
    let path = use_location().pathname;
    let by_page = move |home: &'static str, sales: &'static str| {
        move || if path.get() == "/sales" { sales } else { home }
    };
    let starters = move || -> &'static [&'static str] {
        match path.get().as_str() {
            "/" => &["Book a demo next Thursday at 2pm", "Show me Q3 for the EMEA region"],
            "/sales" => &["Show me Q3 for the EMEA region", "Export this as CSV"],
            _ => &["Go back home"],
        }
    };
    view! {
        <AvatarProvider backend handlers=handlers() persist=Persist::for_visitor()>
            <Voice services=speech_services()/>
            <PageControls/>
            <header class="masthead">
                <Logo/>
                <nav>
                    <A href="/" exact=true>"Book a demo"</A>
                    <A href="/sales">"Sales"</A>
                </nav>
            </header>
            // The panel is outside the routes, so it keeps its place and the focus when the assistant navigates.
            <main>
                <AssistedPage
                    heading=by_page("Ship every order from one desk.", "Sales")
                    lead=by_page(
                        "See labels, rates and returns in a 30-minute demo. Ask the assistant, or pick a time.",
                        "Made-up figures for one year. Ask the assistant to filter them, draft a note or export them.",
                    )
                    starters
                >
                    <Routes fallback=|| view! { <p>"There is no such page."</p> }>
                        <Route path=path!("/") view=|| view! { <BookingDesk calendar=ApiCalendar/> }/>
                        <Route path=path!("/sales") view=Dashboard/>
                    </Routes>
                </AssistedPage>
            </main>
            <Footer/>
        </AvatarProvider>
    }
}

/// With `?record` in the address, speech goes to this server's transcriber and not to the browser's maker.
fn speech_services() -> SpeechServices {
    let recognizer = ServerRecognizer::new("/avatar/transcribe", || fetch_token("/api/avatar-token"));
    let is_recorded = use_location().query.read_untracked().get_str("record").is_some();
    is_recorded.then_some(recognizer).into_iter().fold(SpeechServices::default(), SpeechServices::recognizer)
}

#[derive(Deserialize)]
struct Destination {
    to: String,
}

/// The project's actions that work from any page. The dashboard has the handlers of the other two.
fn handlers() -> ActionRegistry {
    let (navigate, query) = (use_navigate(), use_location().query);
    let go = move |url: &str| navigate(url, Default::default());
    let go_too = go.clone();
    ActionRegistry::new()
        .sync_handler("navigate", 1, move |Destination { to }| {
            go(if to == "sales" { "/sales" } else { "/" });
            Ok(ActionOutput::words(format!("This is the {to} page.")).with_data(json!({ "landedOn": to })))
        })
        .sync_handler("setFilters", 2, move |asked: Filters| {
            let shown = Filters::from_query(&query.read_untracked());
            let filters = if asked == Filters::default() { asked } else { shown.with(asked) };
            go_too(&format!("/sales{}", filters.query()));
            let count = filters.sales().len();
            let words = format!("Showing {count} results for {filters}.");
            Ok(ActionOutput::words(words).with_data(json!({ "resultCount": count })))
        })
}
