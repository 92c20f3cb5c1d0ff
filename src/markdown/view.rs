use leptos::prelude::*;
use web_sys::Url;

use super::tree::{Kind, Node, parse};
use crate::browser::IS_BROWSER;

/// Draws a model's Markdown: emphasis, lists, tables, code and links, and never HTML or an image.
///
/// A link leads to this site or to an http(s) one, whose host is shown. The panel uses it by itself.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::{Markdown, use_avatar};
/// #[component]
/// fn Reply() -> impl IntoView {
///     view! { <Markdown text=use_avatar().draft() inert=true/> }
/// }
/// ```
#[component]
pub fn Markdown(
    /// It may be unfinished.
    #[prop(into)]
    text: Signal<String>,
    /// Nothing in it can be followed or focused, as suits a text that is still being written.
    #[prop(optional)]
    inert: bool,
) -> impl IntoView {
    view! { <div class="ava-markdown" inert=inert>{move || draw_all(parse(&text.read()), false)}</div> }
        .into_any()
}

fn draw_all(nodes: Vec<Node>, is_in_head: bool) -> Vec<AnyView> {
    nodes.into_iter().map(|node| draw(node, is_in_head)).collect()
}

fn draw(node: Node, is_in_head: bool) -> AnyView {
    let (kind, children) = match node {
        Node::Text(text) => return text.into_any(),
        Node::Element(kind, children) => (kind, children),
    };
    let mut children = draw_all(children, kind == Kind::TableHead);
    match kind {
        Kind::Paragraph => view! { <p>{children}</p> }.into_any(),
        // A real heading would join the page's own outline.
        Kind::Heading => view! { <p><strong>{children}</strong></p> }.into_any(),
        Kind::Quote => view! { <blockquote>{children}</blockquote> }.into_any(),
        Kind::CodeBlock => view! { <pre><code>{children}</code></pre> }.into_any(),
        Kind::List(Some(first)) => view! { <ol start=first>{children}</ol> }.into_any(),
        Kind::List(None) => view! { <ul>{children}</ul> }.into_any(),
        Kind::Item => view! { <li>{children}</li> }.into_any(),
        Kind::Table => {
            let rows = children.split_off(children.len().min(1));
            // It may scroll, so a keyboard must be able to reach it.
            view! { <table tabindex="0">{children}<tbody>{rows}</tbody></table> }.into_any()
        }
        Kind::TableHead => view! { <thead><tr>{children}</tr></thead> }.into_any(),
        Kind::Row => view! { <tr>{children}</tr> }.into_any(),
        Kind::Cell if is_in_head => view! { <th scope="col">{children}</th> }.into_any(),
        Kind::Cell => view! { <td>{children}</td> }.into_any(),
        Kind::Emphasis => view! { <em>{children}</em> }.into_any(),
        Kind::Strong => view! { <strong>{children}</strong> }.into_any(),
        Kind::Struck => view! { <s>{children}</s> }.into_any(),
        Kind::Code => view! { <code>{children}</code> }.into_any(),
        Kind::Link(destination) => link(&destination, children),
        Kind::Bare => children.into_any(),
    }
}

/// The browser's own parser reads the destination, since it is the one that will follow it.
fn link(destination: &str, text: Vec<AnyView>) -> AnyView {
    let page = IS_BROWSER.then(|| Url::new(&location().href().ok()?).ok()).flatten();
    let url = page.as_ref().and_then(|page| Url::new_with_base(destination, &page.href()).ok());
    let Some((page, url)) = page.zip(url.filter(|url| matches!(url.protocol().as_str(), "http:" | "https:")))
    else {
        return text.into_any();
    };
    if url.origin() == page.origin() {
        return view! { <a href=url.href()><bdi>{text}</bdi></a> }.into_any();
    }
    // Isolated, so that no mark of direction in the text can turn the host round.
    view! {
        <a href=url.href() target="_blank" rel="noopener noreferrer">
            <bdi>{text}</bdi>
            " "
            <bdi class="ava-host" dir="ltr">"(" {url.host()} ")"</bdi>
        </a>
    }
    .into_any()
}
