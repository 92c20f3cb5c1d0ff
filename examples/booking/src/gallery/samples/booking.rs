use leptos_avatar_actions::prelude::*;

/// A booking with its first `given` details.
pub fn booking(given: usize) -> ActionFlow {
    let action = ActionDefinition::new("book_demo", "Book a demo.", |_: Args, _| async { Ok(()) })
        .title("Book a demo")
        .param(Param::new("slot", ParamType::DateTime).label("Time"))
        .param(Param::new("name", ParamType::String))
        .param(Param::new("email", ParamType::Email))
        .param(Param::choice("team_size", ["1-10", "11-50", "51+"]).optional());
    let details = [("slot", "2031-03-06T14:00:00"), ("name", "Ada Lovelace"), ("email", "ada@example.com")];
    let args =
        details.into_iter().take(given).fold(Args::new(), |args, (name, value)| args.with(name, value));
    ActionFlow::preview(&action, args)
}
