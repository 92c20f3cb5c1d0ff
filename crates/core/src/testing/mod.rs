//! Conversations under plain `cargo test`: the real client, gate and built-in assistant, on a virtual clock.
//!
//! ```
//! use avatar_actions_core::{testing::*, *};
//!
//! let mut chat = Conversation::at("2026-06-02T09:00:00".parse()?);
//! chat.register(
//!     StandIn::new().answers("Invited.").action("invite", "Invite a colleague.")
//!         .param(Param::new("email", ParamType::Email)),
//! );
//! chat.input("invite", Args::new().with("email", "ada@example.com"));
//! assert!(chat.runs().is_empty());
//!
//! chat.send("yes");
//! assert_eq!(chat.runs()[0].args.text("email"), Some("ada@example.com"));
//! assert_eq!(chat.last_said(), "Invited.");
//! # Ok::<(), InvalidValue>(())
//! ```

mod stand_in;
#[doc(hidden)]
pub mod world;

pub use stand_in::StandIn;
pub use world::Run;

use std::time::Duration;

use world::World;

use crate::{
    ActionDefinition, ActionFlow, Args, AvatarError, DateTime, Language, client::Input, wire::ClientMessage,
};

/// One user's conversation with an app. After each method, everything that needs no time has happened.
pub struct Conversation {
    world: World,
}

/// What [`Conversation::unregister`] takes.
#[derive(Clone, Copy, Debug)]
pub struct Registered(u64);

impl Conversation {
    /// A conversation in American English, when the user's clock shows `now`.
    pub fn at(now: DateTime) -> Self {
        Self { world: World::new(now) }
    }

    /// Switches to this language, and to the locale that orders numeric dates.
    pub fn speak(&mut self, language: Language, locale: &str) {
        self.world.act(Input::Speak(language, locale.to_owned()));
    }

    /// Registers an action, as a component does when it mounts.
    pub fn register(&mut self, action: ActionDefinition) -> Registered {
        Registered(self.world.register(action))
    }

    /// Unregisters an action, as a component does when it unmounts.
    pub fn unregister(&mut self, registered: Registered) {
        self.world.act(Input::Unregister(registered.0));
    }

    /// The user says or types this.
    pub fn send(&mut self, text: &str) -> bool {
        self.world.act(Input::Send(text.to_owned()))
    }

    /// The flow hook's `input`.
    pub fn input(&mut self, action: &str, args: Args) -> bool {
        self.world.act(Input::Details { name: Some(action.to_owned()), args, request: None })
    }

    /// The flow hook's `confirm`.
    pub fn confirm(&mut self) -> bool {
        self.world.act(Input::Confirm(None))
    }

    /// A Confirm from a card that shows this report, which may be out of date.
    pub fn confirm_report(&mut self, report: &ActionFlow) {
        self.world.inject(ClientMessage::Confirm {
            action_id: report.action_id.clone(),
            revision: report.revision,
        });
    }

    /// The flow hook's `cancel`.
    pub fn cancel(&mut self) -> bool {
        self.world.act(Input::Cancel(None))
    }

    /// The flow hook's `extend`.
    pub fn extend(&mut self) -> bool {
        self.world.act(Input::Extend(None))
    }

    /// Moves the clock on.
    pub fn wait(&mut self, duration: Duration) {
        self.world.wait(duration);
    }

    /// The flow as a card would have it now.
    pub fn flow(&self) -> Option<&ActionFlow> {
        self.reports().last()
    }

    /// Every report of a flow, in order.
    pub fn reports(&self) -> &[ActionFlow] {
        &self.world.reports
    }

    /// Every call of a handler, in order.
    pub fn runs(&self) -> &[Run] {
        &self.world.runs
    }

    /// Everything that the assistant has said.
    pub fn said(&self) -> &[String] {
        &self.world.said
    }

    /// The last thing that the assistant said.
    pub fn last_said(&self) -> &str {
        self.said().last().map_or("", String::as_str)
    }

    /// Every error that the app would be told of.
    pub fn errors(&self) -> &[AvatarError] {
        &self.world.errors
    }

    /// For this project's own tests, which also play the model and the network.
    #[doc(hidden)]
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }
}
