//! One element as a Leptos view, and the effect that draws it.

use std::{rc::Rc, sync::Arc};

use leptos::{
    attr::{Attribute, any_attribute::AnyAttribute},
    prelude::*,
    tachys::{
        hydration::Cursor,
        reactive_graph::OwnedView,
        view::{Position, PositionState},
    },
};
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use super::{
    El,
    dom::Drawn,
    html,
    place::{Inherit, Place, Shown},
};
use crate::{browser::IS_BROWSER, reactive::watch};

/// Describes an element. It is called again whenever a signal that it read changes.
pub type Draw = Arc<dyn Fn() -> El + Send + Sync>;

/// Shows one element for as long as `key` stays the same, and nothing while it is `None`.
///
/// `open` runs once for each key, as a component's body does. Its signals and effects go with the element.
pub fn keyed(
    key: impl Fn() -> Option<String> + Send + Sync + 'static,
    open: impl Fn() -> Draw + Send + Sync + 'static,
) -> AnyView {
    Region { key: Box::new(key), open: Box::new(open), owner: Owner::new() }.view()
}

/// Shows an element while `condition` holds.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    draw: impl Fn() -> El + Send + Sync + 'static,
) -> AnyView {
    let draw: Draw = Arc::new(draw);
    keyed(move || condition().then(String::new), move || Arc::clone(&draw))
}

/// Shows an element. A server draws it only once, so it may have guests that cannot be made twice.
pub fn always(draw: impl Fn() -> El + Send + Sync + 'static) -> AnyView {
    if IS_BROWSER { when(|| true, draw) } else { untrack(|| html::view(draw())) }
}

struct Region {
    key: Box<dyn Fn() -> Option<String> + Send + Sync>,
    open: Box<dyn Fn() -> Draw + Send + Sync>,
    owner: Owner,
}

impl Region {
    fn view(self) -> AnyView {
        if IS_BROWSER {
            return self.into_any();
        }
        let open = move || {
            let (_, scope) = ((self.key)()?, self.owner.child());
            Some(OwnedView::new_with_owner(scope.with(|| html::view((self.open)()())), scope))
        };
        open.into_any()
    }

    /// Starts to draw in the place of `node`.
    fn start(self, node: Node, mut inherit: Option<Inherit>) -> Place {
        let Self { key, open, owner } = self;
        let shown = Rc::new(Shown::at(node));
        let place = Place::new(Rc::clone(&shown), owner.clone());
        // An owner's cleanup keeps its contexts, so each key gets a scope of its own under this one.
        let scopes = owner.child();
        let (mut current_key, mut current) = (None, None);
        let redraw = move || {
            let (key, inherit) = (key(), inherit.take());
            if key != current_key {
                shown.drawn.take();
                scopes.cleanup();
                current =
                    key.as_ref().map(|_| scopes.child()).map(|scope| (scope.with(|| untrack(&open)), scope));
                current_key = key;
            }
            if let (Some(key), Some((draw, scope))) = (&current_key, &current) {
                let wanted = draw().key(key);
                scope.with(|| untrack(|| shown.draw(wanted, inherit)));
            }
            shown.take_place();
        };
        owner.with(|| watch(redraw));
        place
    }
}

impl Render for Region {
    type State = Place;

    fn build(self) -> Place {
        self.start(Dom::create_placeholder().into(), None)
    }

    /// The element is kept if it can be, so that a half-typed message outlasts a parent's new render.
    fn rebuild(self, place: &mut Place) {
        let (node, earlier) = (place.node(), place.shown.drawn.take());
        *place = self.start(node, Some(Box::new(|wanted| earlier?.passed_on(wanted))));
    }
}

/// A region exists only in a browser, so all that matters here is `hydrate`.
impl RenderHtml for Region {
    type AsyncOutput = Self;
    type Owned = Self;
    const MIN_LENGTH: usize = 0;

    fn hydrate<const FROM_SERVER: bool>(self, cursor: &Cursor, position: &PositionState) -> Place {
        cursor.advance_to_placeholder(position);
        let (node, inner) = (cursor.current(), cursor.clone());
        let element = node.clone().dyn_into::<Element>().ok();
        let place =
            self.start(node, Some(Box::new(move |wanted| Some(Drawn::adopt(element?, wanted, &inner)))));
        cursor.set(place.node());
        position.set(Position::NextChild);
        place
    }

    fn to_html_with_buf(self, _: &mut String, _: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {}

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn into_owned(self) -> Self {
        self
    }
}

impl AddAnyAttr for Region {
    type Output<A: Attribute> = <AnyView as AddAnyAttr>::Output<A>;

    fn add_any_attr<A: Attribute>(self, attribute: A) -> Self::Output<A> {
        self.into_any().add_any_attr(attribute)
    }
}
