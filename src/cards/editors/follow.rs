//! Brings what the session has learnt of a list or a group into the user's draft of it.

use avatar_actions_core::declaration::Editor;

use crate::{Param, Value};

/// The value was `old` and is `new`. The parts that differ go into `draft`, and the others stay as they were typed.
pub(in crate::cards) fn follow(
    param: &Param,
    draft: &mut Value,
    old: Option<&Value>,
    new: &Value,
    locale: &str,
) {
    if matches!(param.editor(), Editor::Fields | Editor::Rows) && param.can_show(new) {
        merge(param, draft, old, new, locale);
    }
}

fn merge(param: &Param, draft: &mut Value, old: Option<&Value>, new: &Value, locale: &str) {
    if old == Some(new) {
        return;
    }
    let length = |list: &Value| list.as_array().map(Vec::len);
    let has_same_parts = match param.editor() {
        Editor::Fields => true,
        // A row is known only by its place.
        Editor::Rows => old.and_then(length) == length(new) && length(draft) >= length(new),
        _ => false,
    };
    if !has_same_parts {
        *draft = param.draft(Some(new), locale);
        return;
    }
    for (key, part, value) in param.parts(new) {
        let at = format!("/{key}");
        if let Some(draft) = draft.pointer_mut(&at) {
            merge(part, draft, old.and_then(|old| old.pointer(&at)), value, locale);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ParamType;

    fn address() -> Param {
        Param::group("address", ["street", "city"].map(|name| Param::new(name, ParamType::String)))
    }

    #[test]
    fn a_field_that_is_given_shows_and_the_others_stay_as_typed() {
        let mut draft = json!({ "street": "2 High", "city": "" });
        let (old, new) = (json!({ "street": "1 Low" }), json!({ "street": "1 Low", "city": "Leeds" }));
        follow(&address(), &mut draft, Some(&old), &new, "en");
        assert_eq!(draft, json!({ "street": "2 High", "city": "Leeds" }));
    }

    #[test]
    fn a_row_that_the_user_added_stays_while_another_is_filled() {
        let mut draft = json!([{ "street": "1 Low", "city": "" }, { "street": "2 High", "city": "" }]);
        let (old, new) = (json!([{ "street": "1 Low" }]), json!([{ "street": "1 Low", "city": "Leeds" }]));
        follow(&Param::list("stops", address()), &mut draft, Some(&old), &new, "en");
        assert_eq!(
            draft,
            json!([{ "street": "1 Low", "city": "Leeds" }, { "street": "2 High", "city": "" }])
        );
    }
}
