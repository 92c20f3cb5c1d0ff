use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;
use leptos_router::{
    components::{A, Outlet, ParentRoute, Route, Router, Routes},
    hooks::use_query_map,
    path,
};

use crate::{
    BookingPage, BrowserCalendar, Footer, Logo,
    gallery::Gallery,
    lingo::{LanguageSwitch, Lingo},
    orders::OrdersPage,
};

#[component]
pub fn App() -> impl IntoView {
    view! {
        <Router>
            <Site/>
        </Router>
    }
}

/// The built-in assistant, unless the site is built for one of `examples/agents`.
fn backend() -> Backend {
    match option_env!("AG_UI_URL") {
        Some(url) => Backend::ag_ui(url).into(),
        None => Backend::in_page().into(),
    }
}

#[component]
fn Site() -> impl IntoView {
    let query = use_query_map().get_untracked();
    let lingo = Lingo::provide(query.get("lang"));
    let unstyled = query.get_str("unstyled").is_some();
    view! {
        <header class="masthead">
            <Logo/>
            <nav>
                <A href="/" exact=true>{lingo.text("Book a demo")}</A>
                <A href="/orders">{lingo.text("Track an order")}</A>
                <A href="/gallery">{lingo.text("Gallery")}</A>
            </nav>
            <LanguageSwitch/>
        </header>
        <main>
            <Routes fallback=move || view! { <h1>{lingo.text("Page not found")}</h1> }>
                // The product's pages share one conversation. The gallery has its own.
                <ParentRoute path=path!("") view=move || view! { <Conversation unstyled persist=Persist::for_visitor()><Outlet/></Conversation> }>
                    <Route path=path!("") view=|| view! { <BookingPage calendar=BrowserCalendar/> }/>
                    <Route path=path!("/orders") view=OrdersPage/>
                </ParentRoute>
                <Route path=path!("/gallery") view=move || view! { <Conversation unstyled persist=Persist::off().named("gallery")><Gallery/></Conversation> }/>
            </Routes>
        </main>
        <Footer/>
    }
}

#[component]
fn Conversation(unstyled: bool, persist: Persist, children: Children) -> impl IntoView {
    let lingo = Lingo::current();
    let language = Signal::derive(move || lingo.language());
    view! {
        <AvatarProvider backend=backend() language unstyled persist>
            <Voice/>
            <WebMcp/>
            {children()}
        </AvatarProvider>
    }
}
