// It must not compile. Each `expect:` is part of a message that the compiler must give.

use leptos_avatar_actions::prelude::*;

#[derive(ActionParams)]
struct Party {
    // expect: `PathBuf` cannot be a param
    photo: std::path::PathBuf,
}

#[derive(ActionParams)]
struct Visit {
    day: Date,
}

fn main() {
    let visit = || ActionDefinition::new("visit", "Plan a visit.", |_: Visit, _| async { Ok(()) });
    // expect: this check takes `String`, but the param is
    _ = visit().check(Visit::DAY, |_: String, _| async { Ok(Check::pass()) });
    // expect: a handler cannot return `u8`
    _ = ActionDefinition::new("count", "Count.", |(), _| async { Ok(1_u8) });
    // expect: `String` cannot be a handler's params
    _ = ActionDefinition::new("echo", "Echo.", |_: String, _| async { Ok(()) });
}
