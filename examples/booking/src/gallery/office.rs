use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

/// A conversation with a result view, a run in the background, and actions that can wait for each other.
#[component]
pub fn Office() -> impl IntoView {
    let rooms =
        |(), _| async { Ok(ActionOutput::words("Two rooms are free.").with_data(["Attic", "Garden"])) };
    let reserve =
        |room: Args, _| async move { Ok(format!("The {} is yours.", room.text("room").unwrap_or("room"))) };
    let print = |(), cx: ActionContext| async move {
        for done in 0..20_u8 {
            cx.progress(f32::from(done) / 20.0, &format!("Badge {} of 20", done + 1));
            gloo_timers::future::TimeoutFuture::new(600).await;
        }
        Ok("The badges are at the front desk.")
    };
    use_avatar_action(ActionDefinition::lookup("list_rooms", "List the free rooms.", rooms));
    use_avatar_action(ActionDefinition::new("print_badges", "Print the badges.", print).background());
    use_avatar_action(
        ActionDefinition::new("reserve_room", "Reserve a room.", reserve)
            .param(Param::choice("room", ["Attic", "Garden"])),
    );

    let reserving = use_avatar_action_flow("reserve_room");
    use_avatar_result_view("list_rooms", move |rooms: Vec<String>| {
        let button = move |room: String| {
            let args = Args::new().with("room", room.as_str());
            view! { <button on:click=move |_| _ = reserving.input(args.clone())>"Reserve the " {room}</button> }
        };
        view! { <div class="offers">{rooms.into_iter().map(button).collect_view()}</div> }
    });
    let is_reserving = move || reserving.flow.get().is_some_and(|flow| flow.stage.is_open());
    use_avatar().add_suggestions(move || (!is_reserving()).then_some("List the rooms"));

    let starters = ["List the rooms", "Print the badges and reserve the Attic"].map(str::to_owned);
    view! { <Avatar title="Office" starters=starters.to_vec()/> }
}
