//! Conversations under plain `cargo test`: the real client, gate and built-in assistant, on a virtual clock.
//!
//! ```
//! use avatar_actions_core::{testing::*, *};
//!
//! let mut chat = Conversation::new();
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
//! ```

mod clock;
mod model;
mod stand_in;
#[doc(hidden)]
pub mod world;

pub use clock::Clock;
pub use model::{ModelAnswer, ModelRequest};
pub use stand_in::StandIn;
pub use world::Run;

use std::{fmt, time::Duration};

use world::World;

use crate::{
    ActionDefinition, ActionFlow, Args, AvatarError, Awaiting, DateTime, Language, Outcome, Stage,
    WaitingRequest,
    assistant::model::{ModelAssistant, Settings},
    client::Input,
    wire::ClientMessage,
};

/// One user's conversation with an app. After each method, everything that needs no time has happened.
///
/// `Debug` prints the transcript with each run and error, for the message of an assertion.
pub struct Conversation {
    world: World,
}

impl Default for Conversation {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Conversation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.world.log.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Names an action that [`Conversation::register`] has added.
#[derive(Clone, Copy, Debug)]
pub struct Registered(u64);

impl Conversation {
    /// A conversation in American English, at 9:00 on Tuesday, June 2, 2026.
    pub fn new() -> Self {
        Self::at(jiff::civil::datetime(2026, 6, 2, 9, 0, 0, 0).into())
    }

    /// A conversation in American English, when the user's clock shows `now`.
    ///
    /// ```
    /// # use avatar_actions_core::{testing::*, *};
    /// let mut chat = Conversation::at("2026-12-31T18:00:00".parse()?);
    /// chat.register(StandIn::new().action("book_table", "Book a table.").param(Param::new("day", ParamType::Date)));
    /// chat.send("Book a table for tomorrow");
    /// assert_eq!(chat.detail("day"), Some(&"2027-01-01".into()), "{chat:?}");
    /// # Ok::<(), InvalidValue>(())
    /// ```
    pub fn at(now: DateTime) -> Self {
        Self { world: World::new(now) }
    }

    /// Gives the session a project, as the backend does. Call it before the first message.
    ///
    /// ```
    /// # use avatar_actions_core::{testing::*, *};
    /// # use serde_json::{Value, json};
    /// let filter = ProjectAction::new("setFilters", 1, Intent::View, "Show the sales of a region.")
    ///     .schema(json!({ "properties": { "region": { "enum": ["EMEA", "APAC"] } } }));
    /// let mut chat = Conversation::new().with_project(Project::builder().action(filter).build()?);
    /// chat.register_all(ActionRegistry::new().sync_handler("setFilters", 1, |_: Value| Ok(json!({ "count": 12 }))));
    ///
    /// chat.send("Show the sales for the EMEA region");
    /// assert_eq!(chat.runs()[0].args.text("region"), Some("EMEA"));
    /// assert_eq!(chat.runs()[0].data, Some(json!({ "count": 12 })));
    /// assert!(chat.warnings().is_empty());
    /// # Ok::<(), ProjectError>(())
    /// ```
    #[cfg(feature = "project")]
    #[must_use]
    pub fn with_project(mut self, project: crate::Project) -> Self {
        self.world.project = Some(std::sync::Arc::new(project));
        self
    }

    /// Puts a scripted model in place of the built-in assistant, behind the same checks as a real one. Call it before the
    /// first message.
    #[must_use]
    pub fn with_model(mut self) -> Self {
        self.world.assistant = || Box::new(ModelAssistant::new(Settings::default()));
        self
    }

    /// Gives the model its next answer. It is used when the model is next asked, or at once if it has been.
    pub fn script(&mut self, answer: ModelAnswer) {
        self.world.script.push_back(answer);
        self.world.settle();
    }

    /// Everything that the model has been asked, in order.
    pub fn model_requests(&self) -> Vec<ModelRequest> {
        self.world.requests.iter().map(ModelRequest::of).collect()
    }

    /// Raises the limit of 8 actions, as the provider's `max_actions` does. Call it before any is registered.
    #[must_use]
    pub fn with_max_actions(mut self, max_actions: usize) -> Self {
        self.world.grants.max_actions = crate::limits::MOST_ACTIONS;
        self.world.set_client(crate::client::Settings { max_actions, ..world::settings() });
        self
    }

    /// Switches to this language, and to the locale that orders numeric dates.
    pub fn speak(&mut self, language: Language, locale: &str) {
        self.world.act(Input::Speak(language, locale.to_owned()));
    }

    /// Registers an action, as a component does when it mounts.
    pub fn register(&mut self, action: ActionDefinition) -> Registered {
        Registered(self.world.register(action))
    }

    /// Registers these in one update, as a page does with its actions and a provider with its `handlers`.
    pub fn register_all(&mut self, actions: impl IntoIterator<Item = ActionDefinition>) -> Vec<Registered> {
        let registered = actions.into_iter().map(|action| Registered(self.world.stage(action))).collect();
        self.world.settle();
        registered
    }

    /// Gives a registration a new definition, as a hook does when a signal that it reads changes.
    pub fn redefine(&mut self, registered: Registered, action: ActionDefinition) {
        self.world.act(Input::Register(registered.0, self.world.watched(action).into()));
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
        if report.stage == Stage::Review && self.flow() == Some(report) {
            self.confirm();
        } else {
            let (action_id, revision) = (report.action_id.clone(), report.revision);
            self.world.inject(ClientMessage::Confirm { action_id, revision });
        }
    }

    /// The flow hook's `cancel`.
    pub fn cancel(&mut self) -> bool {
        self.world.act(Input::Cancel(None))
    }

    /// The flow hook's `extend`.
    pub fn extend(&mut self) -> bool {
        self.world.act(Input::Extend(None))
    }

    /// The avatar's `stop`.
    pub fn stop(&mut self) -> bool {
        self.world.act(Input::Stop)
    }

    /// The avatar's `retry`.
    pub fn retry(&mut self) -> bool {
        self.world.act(Input::Retry)
    }

    /// The requests that wait for the action in progress.
    pub fn waiting(&self) -> &[WaitingRequest] {
        &self.world.waiting
    }

    /// The avatar's `drop_request`.
    pub fn drop_request(&mut self, id: u64) -> bool {
        self.world.act(Input::DropRequest(id))
    }

    /// The avatar's `go_on`.
    pub fn go_on(&mut self) -> bool {
        self.world.act(Input::GoOn)
    }

    /// Moves the clock on.
    pub fn wait(&mut self, duration: Duration) {
        self.world.wait(duration);
    }

    /// The clock that [`wait`](Self::wait) moves.
    pub fn clock(&self) -> Clock {
        self.world.clock.clone()
    }

    /// The flow as a card would have it now.
    pub fn flow(&self) -> Option<&ActionFlow> {
        self.world.flow.as_ref()
    }

    /// The flow's stage.
    pub fn stage(&self) -> Option<Stage> {
        Some(self.flow()?.stage)
    }

    /// The name of the param that the flow asks for.
    pub fn asked(&self) -> Option<&str> {
        match self.flow()?.awaiting.as_ref()? {
            Awaiting::Input { param, .. } => Some(param),
            _ => None,
        }
    }

    /// One of the flow's details so far. `param` is a name, or a derived constant such as `Demo::SLOT`.
    pub fn detail(&self, param: impl AsRef<str>) -> Option<&serde_json::Value> {
        self.flow()?.args.get(param)
    }

    /// The flow's outcome.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.flow()?.outcome.as_ref()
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

    /// Every warning that the console would show, such as a handler whose version the project lacks.
    pub fn warnings(&self) -> &[String] {
        &self.world.warnings
    }

    /// For this project's own tests, which also play the model and the network.
    #[doc(hidden)]
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }
}
