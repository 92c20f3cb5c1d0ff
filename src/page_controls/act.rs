//! The three things that the assistant can do to a control.

use web_sys::{Event, EventInit};

use super::control::{Control, Role};
use crate::ActionError;

pub type Act = fn(&Control, &str) -> Result<(), ActionError>;

fn require(holds: bool, otherwise: &str) -> Result<(), ActionError> {
    if holds { Ok(()) } else { Err(ActionError::new(otherwise)) }
}

pub fn click(control: &Control, _: &str) -> Result<(), ActionError> {
    require(control.role != Role::Submit, "that button sends a form, which a click never does")?;
    require(
        !matches!(control.role, Role::Field | Role::List),
        "that is a field, which is filled and not clicked",
    )?;
    control.element.click();
    Ok(())
}

pub fn submit(control: &Control, _: &str) -> Result<(), ActionError> {
    require(control.role == Role::Submit, "that is not a form's submit button")?;
    let is_valid = control.element.has_attribute("formnovalidate")
        || control.native.form().is_some_and(|form| form.no_validate() || form.report_validity());
    require(is_valid, "the form has a field that is empty or not valid")?;
    control.element.click();
    Ok(())
}

pub fn fill(control: &Control, text: &str) -> Result<(), ActionError> {
    let Control { element, native, role, .. } = control;
    let value = match role {
        Role::Field => text.to_owned(),
        Role::List => {
            let mut options = native.options().into_iter();
            let option =
                options.find(|it| it.label().to_lowercase() == text.to_lowercase() || it.value() == text);
            option.ok_or_else(|| ActionError::new("that is not one of the list's options"))?.value()
        }
        _ => return Err(ActionError::new("that is not a field")),
    };
    require(!native.is_read_only(), "that field cannot be changed")?;
    let fits = native.max_length().is_none_or(|longest| value.encode_utf16().count() <= longest);
    require(fits, "that is longer than the field allows")?;

    let before = native.value();
    native.set_value(&value);
    // A date or number field blanks what it cannot read.
    if native.value().is_empty() && !value.is_empty() {
        native.set_value(&before);
        return Err(ActionError::new(format!("that is not a value of the type {}", native.kind())));
    }
    // Leptos's bindings listen for one or the other, some of them at the window.
    let bubbling = EventInit::new();
    bubbling.set_bubbles(true);
    for name in ["input", "change"] {
        let event = Event::new_with_event_init_dict(name, &bubbling).map_err(ActionError::opaque)?;
        element.dispatch_event(&event).map_err(ActionError::opaque)?;
    }
    Ok(())
}
