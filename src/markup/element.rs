//! What an element should look like, as plain data.

use leptos::prelude::AnyView;
use web_sys::Event;

/// An element's description. It is boxed, since each step of building one moves it.
#[must_use]
pub(crate) struct El(pub(super) Box<Parts>);

pub(super) type Listener = Box<dyn Fn(Event)>;

/// An element holds text, children, lazy children or guests, and never two of these.
#[derive(Default)]
pub(super) struct Parts {
    pub identity: Identity,
    pub attributes: Vec<(&'static str, String)>,
    pub listeners: Vec<(&'static str, Listener)>,
    pub text: String,
    pub children: Vec<El>,
    pub lazy: Option<Lazy>,
    pub guests: Option<Box<dyn FnOnce() -> Vec<AnyView>>>,
}

pub(super) struct Lazy {
    pub version: String,
    pub children: Box<dyn FnOnce() -> Vec<El>>,
}

/// An element stays in the page, with its focus and what is typed in it, for as long as these stay the same.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Identity {
    pub tag: &'static str,
    class: &'static str,
    key: String,
}

impl Identity {
    pub fn is_svg(&self) -> bool {
        matches!(self.tag, "svg" | "path")
    }
}

pub(crate) fn el(tag: &'static str, class: &'static str) -> El {
    let identity = Identity { tag, class, key: String::new() };
    let element = El(Box::new(Parts { identity, ..Parts::default() }));
    element.attr_if("class", Some(class).filter(|class| !class.is_empty()))
}

impl El {
    /// Tells it from siblings of its tag and class, or from what it was before.
    pub fn key(mut self, key: &str) -> Self {
        self.0.identity.key = key.to_owned();
        self
    }

    pub fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.0.attributes.push((name, value.to_owned()));
        self
    }

    pub fn attr_if(self, name: &'static str, value: Option<&str>) -> Self {
        if let Some(value) = value { self.attr(name, value) } else { self }
    }

    /// An attribute that is `"true"` or left out.
    pub fn flag(self, name: &'static str, is_on: bool) -> Self {
        self.attr_if(name, is_on.then_some("true"))
    }

    pub fn on(self, event: &'static str, listener: impl Fn(Event) + 'static) -> Self {
        self.on_boxed(event, Box::new(listener))
    }

    fn on_boxed(mut self, event: &'static str, listener: Listener) -> Self {
        self.0.listeners.push((event, listener));
        self
    }

    pub fn text(mut self, text: &str) -> Self {
        self.0.text = text.to_owned();
        self
    }

    pub fn child(mut self, child: El) -> Self {
        self.0.children.push(child);
        self
    }

    pub fn child_if(self, child: Option<El>) -> Self {
        if let Some(child) = child { self.child(child) } else { self }
    }

    pub fn children(self, children: impl Iterator<Item = El>) -> Self {
        children.fold(self, Self::child)
    }

    /// Children that are described only if `version` is not the one in the page. What they read is not tracked.
    pub fn lazy_children(mut self, version: String, children: impl FnOnce() -> Vec<El> + 'static) -> Self {
        self.0.lazy = Some(Lazy { version, children: Box::new(children) });
        self
    }

    /// Views that keep themselves up to date, such as the app's. They are made once, with the element.
    pub fn guests(mut self, guests: impl FnOnce() -> Vec<AnyView> + 'static) -> Self {
        self.0.guests = Some(Box::new(guests));
        self
    }
}
