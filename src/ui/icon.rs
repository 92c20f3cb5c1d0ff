use leptos::prelude::*;

/// A stroked path on a grid of 24.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph(pub &'static str);

impl Glyph {
    pub const ALERT: Self = Self("M12 7.5v5m0 3.5v.5M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0");
    pub const CHECK: Self = Self("m5 12.5 4.5 4.5L19 7.5");
    pub const CLOCK: Self = Self("M12 8v4l2.5 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0");
    pub const COPY: Self = Self("M9 9h10v11H9zM5 15V4h10");
    pub const CROSS: Self = Self("m7 7 10 10M17 7 7 17");
    pub const LIST: Self = Self("m4 7 2 2 3-4m-5 12 2 2 3-4m4-8h7m-7 10h7");
    pub const NEW: Self = Self("M4 5h16v12H9l-5 4zM12 8v6m-3-3h6");
    pub const PENCIL: Self = Self("m14 6 4 4M4 20l1-5L16 4l4 4L9 19z");
    pub const PLUS: Self = Self("M12 5v14m-7-7h14");
    pub const QUESTION: Self = Self("M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1-1.5 2.3m0 3.5v.5");
    pub const SEND: Self = Self("M12 19V5m-6 6 6-6 6 6");
    pub const SQUARE: Self = Self("M7 7h10v10H7z");
    pub const SPINNER: Self = Self("M12 4a8 8 0 1 0 8 8");
}

/// It is inline, since a strict CSP refuses images in a stylesheet, and looks right without the stylesheet too.
#[component]
pub fn Icon(#[prop(into)] glyph: Signal<Glyph>) -> impl IntoView {
    view! {
        <svg
            class="ava-icon"
            aria-hidden="true"
            viewBox="0 0 24 24"
            width="1.2em"
            height="1.2em"
            fill="none"
            stroke="currentColor"
            stroke-width="2"
        >
            <path d=move || glyph.get().0/>
        </svg>
    }
    .into_any()
}

/// A button that shows only an icon, and so needs a `label`.
#[component]
pub fn IconButton(#[prop(into)] glyph: Signal<Glyph>, #[prop(into)] label: Signal<String>) -> impl IntoView {
    view! {
        <button type="button" class="ava-icon-button" aria-label=label>
            <Icon glyph/>
        </button>
    }
}
