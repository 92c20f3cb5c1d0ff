use std::sync::Arc;

use leptos::{
    attr::{
        any_attribute::{AnyAttribute, IntoAnyAttribute},
        custom::custom_attribute,
    },
    ev, html,
    prelude::*,
};
use web_sys::Event;

use crate::words::Words;

/// An HTML element under construction.
#[must_use]
pub(crate) struct El {
    tag: &'static str,
    attributes: Vec<AnyAttribute>,
    children: Vec<AnyView>,
}

pub(crate) fn el(tag: &'static str, class: &'static str) -> El {
    let element = El { tag, attributes: Vec::new(), children: Vec::new() };
    element.attr_if("class", Some(class).filter(|class| !class.is_empty()))
}

pub(super) fn attribute(name: &'static str, value: &str) -> AnyAttribute {
    custom_attribute(name, Some(value.to_owned())).into_any_attr()
}

// Each generic method only boxes its closure, so that the rest is compiled once.
impl El {
    pub fn attr(self, name: &'static str, value: &str) -> Self {
        self.attr_if(name, Some(value))
    }

    pub fn attr_if(mut self, name: &'static str, value: Option<&str>) -> Self {
        self.attributes.extend(value.map(|value| attribute(name, value)));
        self
    }

    /// An attribute that follows signals. `None` leaves it out.
    pub fn bind(
        self,
        name: &'static str,
        value: impl Fn() -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.bind_shared(name, Arc::new(value))
    }

    fn bind_shared(
        mut self,
        name: &'static str,
        value: Arc<dyn Fn() -> Option<String> + Send + Sync>,
    ) -> Self {
        self.attributes.push(custom_attribute(name, move || value()).into_any_attr());
        self
    }

    /// An attribute that is `"true"` while `is_on`, and otherwise left out.
    pub fn flag(self, name: &'static str, is_on: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.bind(name, move || is_on().then(|| "true".to_owned()))
    }

    pub fn on(self, event: &'static str, listener: impl FnMut(Event) + 'static) -> Self {
        self.on_boxed(event, Box::new(listener))
    }

    fn on_boxed(mut self, event: &'static str, listener: Box<dyn FnMut(Event)>) -> Self {
        self.attributes.push(ev::on(ev::Custom::<Event>::new(event), listener).into_any_attr());
        self
    }

    pub fn child(mut self, child: impl Into<AnyView>) -> Self {
        self.children.push(child.into());
        self
    }

    pub fn children(self, children: impl IntoIterator<Item = El>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Text that never changes.
    pub fn plain(self, text: &str) -> Self {
        self.child(text.to_owned().into_any())
    }

    /// Text that follows signals.
    pub fn text(self, text: impl Fn() -> String + Send + Sync + 'static) -> Self {
        self.text_shared(Arc::new(text))
    }

    fn text_shared(self, text: Arc<dyn Fn() -> String + Send + Sync>) -> Self {
        self.child((move || text()).into_any())
    }

    /// The phrase with this code.
    pub fn says(self, words: Words, code: &'static str) -> Self {
        self.text(move || words.text(code))
    }
}

impl From<El> for AnyView {
    fn from(El { tag, attributes, children }: El) -> Self {
        let element = html::custom(tag).add_any_attr(attributes);
        // Even an empty list leaves a marker, which a server's `<input>` or `<textarea>` cannot hold.
        if children.is_empty() { element.into_any() } else { element.child(children).into_any() }
    }
}
