//! Where a region stands in the page.

use std::{cell::RefCell, rc::Rc};

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use super::{El, dom::Drawn};

/// Finds the region's first element in the page, where a server or the region's forerunner has left it.
pub(super) type Inherit = Box<dyn FnOnce(&mut El) -> Option<Drawn>>;

/// What Leptos holds of a region. Its element keeps its listeners until this goes, as under a `<Transition>`.
pub(super) struct Place {
    pub shown: Rc<Shown>,
    /// The drawing ends when this is dropped or cleaned up.
    _owner: Owner,
}

pub(super) struct Shown {
    /// The element, or a comment while there is none.
    node: RefCell<Node>,
    pub drawn: RefCell<Option<Drawn>>,
}

impl Shown {
    pub fn at(node: Node) -> Self {
        Self { node: RefCell::new(node), drawn: RefCell::default() }
    }

    pub fn draw(&self, mut wanted: El, inherit: Option<Inherit>) {
        let earlier = self.drawn.take().or_else(|| inherit?(&mut wanted));
        let mut drawn = earlier.unwrap_or_else(|| Drawn::blank(&wanted));
        drawn.update(wanted);
        self.drawn.replace(Some(drawn));
    }

    /// Puts what is drawn where the last node stands.
    pub fn take_place(&self) {
        let last = self.node.borrow().clone();
        let next = match &*self.drawn.borrow() {
            Some(drawn) => drawn.element.clone().into(),
            None if last.node_type() == Node::COMMENT_NODE => return,
            None => Node::from(Dom::create_placeholder()),
        };
        if next != last {
            self.node.replace(next.clone());
            last.parent_node().inspect(|parent| _ = parent.replace_child(&next, &last));
        }
    }
}

impl Place {
    pub fn new(shown: Rc<Shown>, owner: Owner) -> Self {
        Self { shown, _owner: owner }
    }

    pub fn node(&self) -> Node {
        self.shown.node.borrow().clone()
    }
}

impl Mountable for Place {
    fn mount(&mut self, parent: &Element, before: Option<&Node>) {
        self.node().mount(parent, before);
    }

    fn unmount(&mut self) {
        // Leptos has not implemented this for a `Node`. A comment has the same `remove` as an element.
        self.node().unchecked_ref::<Element>().remove();
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.node().insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.node().dyn_into().map(|element| vec![element]).unwrap_or_default()
    }
}
