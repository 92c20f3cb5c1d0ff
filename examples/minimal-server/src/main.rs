use gloo_net::http::Request;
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

/// The app's own back end mints it, for the user who is logged in.
async fn get_token() -> Result<String, gloo_net::Error> {
    Request::post("/api/avatar-token").send().await?.text().await
}

fn main() {
    mount_to_body(|| {
        view! {
            <AvatarProvider backend=Backend::server("/avatar/session", get_token)>
                <Booking/>
            </AvatarProvider>
        }
    });
}
