//! Makes the page match a description, touching only what differs.

use leptos::{
    prelude::*,
    tachys::{
        hydration::Cursor,
        view::{Position, PositionState, any_view::AnyViewState},
    },
};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, Event};

use super::element::{El, Identity, Lazy, Listener, Parts};

/// An element in the page, with the description that it was last given.
pub(super) struct Drawn {
    pub element: Element,
    identity: Identity,
    attributes: Vec<(&'static str, String)>,
    listeners: Vec<Listening>,
    text: String,
    children: Vec<Drawn>,
    /// That of its children, if they are lazy.
    version: Option<String>,
    guests: Option<Vec<AnyViewState>>,
}

impl Drawn {
    /// An element with nothing in it yet, for `update` to fill.
    pub fn blank(wanted: &El) -> Self {
        let identity = &wanted.0.identity;
        let namespace = identity.is_svg().then_some("http://www.w3.org/2000/svg");
        Self::of(Dom::create_element(identity.tag, namespace), wanted)
    }

    fn of(element: Element, wanted: &El) -> Self {
        let (attributes, listeners, text, children, version, guests) = Default::default();
        let identity = wanted.0.identity.clone();
        Self { element, identity, attributes, listeners, text, children, version, guests }
    }

    /// Takes over what a server wrote, as far as it fits. `update` then mends any difference.
    pub fn adopt(element: Element, wanted: &mut El, cursor: &Cursor) -> Self {
        let mut drawn = Self::of(element, wanted);
        if let Some(guests) = wanted.0.guests.take() {
            cursor.set(drawn.element.clone().into());
            let position = PositionState::new(Position::FirstChild);
            drawn.guests =
                Some(guests().into_iter().map(|guest| guest.hydrate::<true>(cursor, &position)).collect());
            return drawn;
        }
        let mut next = drawn.element.first_element_child();
        if next.is_none() {
            drawn.text = drawn.element.text_content().unwrap_or_default();
        }
        let mut children = wanted.0.children.iter_mut();
        while let Some(element) = next {
            next = element.next_element_sibling();
            match children.next().filter(|child| child.0.identity.tag == element.local_name()) {
                Some(child) => {
                    strip(&element, child);
                    drawn.children.push(Self::adopt(element, child, cursor));
                }
                None => element.remove(),
            }
        }
        drawn
    }

    /// Itself, for another region to go on with, if it is the element that is wanted.
    pub fn passed_on(mut self, wanted: &El) -> Option<Self> {
        (self.identity == wanted.0.identity).then(|| {
            self.dismiss_guests();
            self
        })
    }

    fn dismiss_guests(&mut self) {
        for mut guest in self.guests.take().unwrap_or_default() {
            guest.unmount();
        }
        self.children.iter_mut().for_each(Self::dismiss_guests);
    }

    pub fn update(&mut self, El(wanted): El) {
        let Parts { attributes, listeners, text, children, lazy, guests, .. } = *wanted;
        self.set_attributes(attributes);
        self.listeners.clear();
        for (event, listener) in listeners {
            self.listeners.push(Listening::start(&self.element, event, listener));
        }
        if text != self.text {
            self.element.set_text_content(Some(&text));
            self.text = text;
        }
        match lazy {
            None => self.set_children(children),
            Some(Lazy { version, .. }) if self.version.as_ref() == Some(&version) => {}
            Some(Lazy { version, children }) => {
                self.set_children(children());
                self.version = Some(version);
            }
        }
        if let (Some(guests), None) = (guests, &self.guests) {
            let mounted = self.guests.insert(Vec::new());
            for guest in guests() {
                let mut guest = guest.build();
                guest.mount(&self.element, None);
                mounted.push(guest);
            }
        }
    }

    fn set_attributes(&mut self, wanted: Vec<(&'static str, String)>) {
        for (name, _) in &self.attributes {
            if !wanted.iter().any(|(kept, _)| kept == name) {
                _ = self.element.remove_attribute(name);
            }
        }
        for attribute in &wanted {
            if !self.attributes.contains(attribute) {
                _ = self.element.set_attribute(attribute.0, &attribute.1);
            }
        }
        self.attributes = wanted;
    }

    /// Nothing is moved, since that would drop its focus and have a live region tell of it again.
    fn set_children(&mut self, wanted: Vec<El>) {
        let mut earlier = std::mem::take(&mut self.children).into_iter();
        for child in wanted {
            let place = earlier.as_slice().iter().position(|drawn| drawn.identity == child.0.identity);
            for _ in 0..place.unwrap_or_default() {
                earlier.next().inspect(|passed| passed.element.remove());
            }
            let mut drawn = place.and_then(|_| earlier.next()).unwrap_or_else(|| Self::blank(&child));
            drawn.update(child);
            if place.is_none() {
                let next = earlier.as_slice().first().map(|next| &*next.element);
                _ = self.element.insert_before(&drawn.element, next);
            }
            self.children.push(drawn);
        }
        for left_over in earlier {
            left_over.element.remove();
        }
    }
}

/// Removes a server's attributes that are not wanted. A region's root is spared, since an app may add its own there.
fn strip(element: &Element, wanted: &El) {
    for name in element.get_attribute_names().iter().filter_map(|name| name.as_string()) {
        if !wanted.0.attributes.iter().any(|(kept, _)| *kept == name) {
            _ = element.remove_attribute(&name);
        }
    }
}

struct Listening {
    element: Element,
    event: &'static str,
    closure: Closure<dyn Fn(Event)>,
}

impl Listening {
    fn start(element: &Element, event: &'static str, listener: Listener) -> Self {
        let closure = Closure::<dyn Fn(Event)>::new(move |event| untrack(|| listener(event)));
        _ = element.add_event_listener_with_callback(event, closure.as_ref().unchecked_ref());
        Self { element: element.clone(), event, closure }
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        _ = self
            .element
            .remove_event_listener_with_callback(self.event, self.closure.as_ref().unchecked_ref());
    }
}
