use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

#[derive(ActionParams)]
struct Demo {
    /// When the demo starts
    slot: DateTime,
    /// The visitor's full name
    name: String,
    /// Where to send the invite
    email: Email,
}

#[component]
fn Booking() -> impl IntoView {
    // The handler runs only after the user has agreed to these very details.
    let book = |Demo { slot, name, email }, cx: ActionContext| async move {
        Ok(format!("Booked for {name} on {}. The invite is on its way to {email}.", cx.format(slot)))
    };
    use_avatar_action(ActionDefinition::new("book_demo", "Book a product demo.", book).title("Book a demo"));
    view! { <Avatar/> }
}

fn main() {
    // The app's own back end mints the token, for the user who is logged in.
    let backend = Backend::server("/avatar/session", || fetch_token("/api/avatar-token"));
    mount_to_body(|| view! { <AvatarProvider backend> <Booking/> </AvatarProvider> });
}
