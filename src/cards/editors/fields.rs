//! A group's fields.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::fieldset::{Fieldset, Part};
use crate::{
    Param,
    cards::{kind::awaited, wiring::Wiring},
};

#[component]
pub(super) fn Fields(wiring: Wiring) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    // The pointer to the field that the session asks for.
    let asked = Memo::new(move |_| {
        let flow = card.flow.read();
        let name = awaited(&flow);
        Some(format!("/{}", flow.param(name)?.gap(flow.args.get(name))?.path.join("/")))
    });
    let part = move |first: Param| {
        let name = first.name.clone();
        // Its label follows the language.
        let field = Memo::new(move |_| {
            let mut field =
                param.read().fields.iter().find(|it| it.name == first.name).unwrap_or(&first).clone();
            if !field.required {
                field.label =
                    card.words.phrase(&Phrase::new("card.optional_field").with("label", field.label));
            }
            field
        });
        let wiring = wiring.inner(name, field);
        view! { <Part wiring attr:data-asked=move || (asked.get() == Some(wiring.pointer())).then_some("")/> }
    };
    view! {
        <Fieldset wiring>
            <div class="ava-parts">{param.get_untracked().fields.into_iter().map(part).collect_view()}</div>
        </Fieldset>
    }
}
