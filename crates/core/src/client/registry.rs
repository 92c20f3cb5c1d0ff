//! The registered actions: one owner for each name, sent as one set.

use super::{Effect, Registration, Trace};
use crate::{
    ActionDefinition, AvatarError, Consent, Param,
    declaration::Declaration,
    limits,
    wire::{ClientMessage, Declared, Grants, Handler},
};

const DISPLACED: usize = 2 * limits::PROJECT_ACTIONS;

pub(super) struct Entry {
    pub owner: Registration,
    /// Changes with the owner or the terms, and not with the wording or the handler's closure.
    pub serial: u64,
    pub declaration: Declaration,
    pub definition: ActionDefinition,
}

impl Entry {
    fn name(&self) -> &str {
        &self.declaration.name
    }

    /// Whether it serves a project's action.
    pub fn is_handler(&self) -> bool {
        self.definition.version.is_some()
    }

    pub fn is_granted(&self, grants: Grants) -> bool {
        if self.declaration.is_page_control() { grants.page_controls } else { grants.site_actions }
    }
}

#[derive(Default)]
pub(super) struct Registry {
    /// Oldest first.
    entries: Vec<Entry>,
    /// Those whose name a newer owner holds. A page on its way out may update its definition, and must not
    /// take the name back by that.
    displaced: Vec<Entry>,
    serials: u64,
    is_unsettled: bool,
    /// The serials of the set that the session has.
    sent: Option<Vec<u64>>,
    has_warned: bool,
}

impl Registry {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == name)
    }

    pub fn register(&mut self, owner: Registration, definition: ActionDefinition) -> Result<(), AvatarError> {
        let declaration = definition.declaration();
        let holder = self.find(&declaration.name).filter(|holder| holder.owner != owner);
        if let Some(refusal) = refusal(&definition, &declaration, holder) {
            self.unregister(owner);
            return Err(AvatarError::invalid(refusal));
        }
        self.serials += 1;
        let mut entry = Entry { owner, serial: self.serials, declaration, definition };
        let is_it = |known: &&mut Entry| known.owner == owner && known.name() == entry.name();
        if let Some(known) = self.entries.iter_mut().chain(&mut self.displaced).find(is_it) {
            let is_same_version = known.definition.version == entry.definition.version;
            if is_same_version && known.declaration.has_same_terms(&entry.declaration) {
                entry.serial = known.serial;
            }
            if !is_same_version || known.declaration != entry.declaration {
                (self.is_unsettled, self.sent) = (true, None);
            }
            *known = entry;
            return Ok(());
        }
        self.unregister(owner);
        match self.entries.iter_mut().find(|known| known.name() == entry.name()) {
            Some(known) => self.displaced.push(std::mem::replace(known, entry)),
            None => self.entries.push(entry),
        }
        if self.displaced.len() > DISPLACED {
            // The oldest are the provider's handlers, which must stay.
            self.displaced.remove(limits::PROJECT_ACTIONS);
        }
        Ok(())
    }

    pub fn unregister(&mut self, owner: Registration) {
        self.is_unsettled = true;
        self.displaced.retain(|entry| entry.owner != owner);
        let Some(at) = self.entries.iter().position(|entry| entry.owner == owner) else { return };
        let gone = self.entries.remove(at);
        let is_alike = |entry: &Entry| entry.name() == gone.name();
        // A project's key goes back to its earlier handler. A page's action was replaced for good.
        match self.displaced.iter().rposition(|entry| is_alike(entry) && entry.is_handler()) {
            Some(earlier) => {
                self.serials += 1;
                self.entries.insert(at, Entry { serial: self.serials, ..self.displaced.remove(earlier) });
            }
            None => self.displaced.retain(|entry| !is_alike(entry)),
        }
    }

    pub fn is_unsettled(&self) -> bool {
        self.is_unsettled
    }

    /// Applies the limits, now that a route change has both added and removed its actions.
    pub fn settle(&mut self, max_actions: usize, effects: &mut Vec<Effect>) -> Vec<AvatarError> {
        let mut refusals = Vec::new();
        if std::mem::take(&mut self.is_unsettled) {
            let (mut actions, mut handlers) = (0, 0);
            self.entries.retain(|entry| {
                let (count, limit) = match entry.definition.version {
                    Some(_) => (&mut handlers, limits::PROJECT_ACTIONS),
                    None if entry.declaration.is_page_control() => return true,
                    None => (&mut actions, max_actions.min(limits::MOST_ACTIONS)),
                };
                *count += 1;
                if *count > limit {
                    let name = &entry.declaration.name;
                    refusals.push(AvatarError::invalid(format!(
                        "action `{name}`: {limit} are already registered"
                    )));
                }
                *count <= limit
            });
            effects.push(Effect::Trace(Trace::Registered));
        }
        refusals
    }

    /// A new session starts with no actions. A resumed one may have missed the last set.
    pub fn forget_sent(&mut self, is_new_session: bool) {
        self.sent = is_new_session.then(Vec::new);
        self.has_warned &= !is_new_session;
        self.is_unsettled = true;
    }

    /// True once in a session that does not grant the actions that are registered.
    pub fn should_warn(&mut self, grants: Grants) -> bool {
        let is_denied =
            !grants.site_actions && self.entries.iter().any(|entry| !entry.declaration.is_page_control());
        is_denied && !std::mem::replace(&mut self.has_warned, true)
    }

    /// The set, unless the session has it already, and the actions that the session cannot serve.
    pub fn news(
        &mut self,
        grants: Grants,
        abilities: &[String],
    ) -> Option<(ClientMessage, Vec<AvatarError>)> {
        let granted = || self.entries.iter().filter(|entry| entry.is_granted(grants));
        let serials = Some(granted().map(|entry| entry.serial).collect());
        if self.sent == serials {
            return None;
        }
        let (mut actions, mut handlers, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
        for Entry { serial, declaration, definition, .. } in granted() {
            match definition.version {
                Some(version) => handlers.push(Handler {
                    serial: *serial,
                    key: declaration.name.clone(),
                    version,
                    subject: declaration.subject.clone(),
                }),
                None => match unservable(declaration, &actions, grants, abilities) {
                    Some(why) => {
                        refusals.push(AvatarError::invalid(format!("action `{}`: {why}", declaration.name)))
                    }
                    None => actions.push(Declared { serial: *serial, action: declaration.clone() }),
                },
            }
        }
        self.sent = serials;
        Some((ClientMessage::Declare { actions, handlers }, refusals))
    }
}

/// Why the session cannot serve `action` after `earlier`. It is never served without something that it needs.
fn unservable(
    action: &Declaration,
    earlier: &[Declared],
    grants: Grants,
    abilities: &[String],
) -> Option<String> {
    let is_over = earlier.iter().filter(|it| !it.action.is_page_control()).count() >= grants.max_actions;
    match action.needs().into_iter().find(|need| !abilities.iter().any(|ability| ability == need)) {
        Some(need) => Some(format!("the server is too old for its `{need}`")),
        None => (is_over && !action.is_page_control())
            .then(|| format!("the server allows {} actions: raise its `max_actions`", grants.max_actions)),
    }
}

fn refusal(
    definition: &ActionDefinition,
    declaration: &Declaration,
    holder: Option<&Entry>,
) -> Option<String> {
    let name = limits::printable(&declaration.name);
    if definition.version.is_some() && declaration.consent != Consent::Natural {
        return Some(format!("handler `{name}`: set its `consent` in the project"));
    } else if definition.version.is_some() && !declaration.needs().is_empty() {
        return Some(format!(
            "handler `{name}`: only a page's own action has a `search`, a `default`, a `prepare` or `background`"
        ));
    } else if definition.version.is_some() {
        let is_key = crate::declaration::is_identifier(&declaration.name, limits::ACTION_NAME_CHARS);
        return (!is_key).then(|| {
            format!("handler `{name}`: a key is a letter, then up to 63 letters, digits or underscores")
        });
    }
    if holder.is_some_and(Entry::is_handler) {
        return Some(format!("action `{name}`: a project's handler has this name"));
    }
    let lacks_code = |param: &&Param| {
        param.check && !definition.is_checked(&param.name)
            || param.search && !definition.searches.contains_key(&param.name)
    };
    let unchecked = declaration.params.iter().find(lacks_code);
    let undeclared = definition.checks.keys().find(|param| declaration.param(param).is_none());
    declaration
        .validate()
        .err()
        .or_else(|| {
            let kind = if unchecked?.search { "search" } else { "check" };
            Some(format!("action `{name}`: param `{}` has no {kind} function", unchecked?.name))
        })
        .or_else(|| {
            undeclared.map(|_| format!("action `{name}`: a check is for a param that is not declared"))
        })
}
