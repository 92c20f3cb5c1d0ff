//! The actions on offer: what the page declares, and the project's actions that it has handlers for.

use std::sync::Arc;

use serde_json::Value;

use crate::{
    Args, Param, ParamType,
    declaration::{Declaration, Place},
    json::json_text,
    limits,
    wire::{Declared, Grants, Handler, ability},
};

/// A project's actions. It is a trait so that a page without a project links no schema validator.
pub trait Catalog: Send + Sync {
    fn keys(&self) -> Vec<&str>;

    /// What in it has no effect, and may be a slip.
    fn warnings(&self) -> Vec<String>;

    /// That version of that action, or a warning that says why it is unavailable.
    fn resolve(&self, key: &str, version: u32) -> Result<(Declaration, Arc<dyn Contract>), String>;
}

/// The JSON Schema of a project's action.
pub trait Contract: Send + Sync {
    fn schema(&self) -> &Value;

    /// Why `args` break the schema. Unless they are `complete`, top-level properties may be missing.
    fn verify(&self, args: &Args, complete: bool) -> Result<(), String>;

    /// The free text inside a nested param's value, which a model might have invented.
    fn texts(&self, param: &str, value: &Value) -> Vec<(ParamType, String)>;
}

pub struct Offer {
    pub declaration: Declaration,
    pub contract: Option<Arc<dyn Contract>>,
    pub(crate) runner: Runner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runner {
    Page {
        serial: u64,
    },
    /// An agent's own tool, which the agent runs once it is approved.
    Agent,
    /// It comes from a snapshot, and is whatever the page next offers on the same terms.
    Restored,
}

impl Offer {
    pub(crate) fn restored(declaration: Declaration) -> Arc<Self> {
        Arc::new(Self { declaration, contract: None, runner: Runner::Restored })
    }

    pub(crate) fn is_agents(&self) -> bool {
        self.runner == Runner::Agent
    }

    /// For an attempt that outlasts its place on offer, and must not keep a whole declaration alive.
    pub(crate) fn outline(&self) -> Arc<Self> {
        Arc::new(Self {
            declaration: self.declaration.outline(),
            contract: self.contract.clone(),
            runner: self.runner,
        })
    }

    pub(crate) fn verify(&self, args: &Args, complete: bool, place: Place) -> Result<(), String> {
        let verify = |contract: &Arc<dyn Contract>| {
            contract.verify(&self.declaration.for_handler(args, place), complete)
        };
        self.contract.as_ref().map_or(Ok(()), verify)
    }
}

#[derive(Default)]
pub(crate) struct Offers {
    pub all: Vec<Arc<Offer>>,
    /// Each warning is given once.
    warned: Vec<String>,
    /// The size of all their declarations, as JSON.
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Complaints {
    pub refusals: Vec<String>,
    pub warnings: Vec<String>,
}

impl Offers {
    pub fn find(&self, name: &str) -> Option<&Arc<Offer>> {
        self.all.iter().find(|offer| offer.declaration.name == name)
    }

    /// Whether they are few and small, and have no schema to check against.
    pub fn are_light(&self) -> bool {
        self.bytes <= 4096 && self.all.iter().all(|offer| offer.contract.is_none())
    }

    /// The project's actions, without the words that are written for the model.
    pub fn resolved(&self) -> Vec<Declared> {
        let declared = |offer: &Arc<Offer>| {
            let Runner::Page { serial } = offer.runner else { return None };
            let Declaration { params, consent, .. } = offer.declaration.clone();
            Some(Declared { serial, action: Declaration { params, consent, ..offer.declaration.outline() } })
        };
        self.all.iter().filter(|offer| offer.contract.is_some()).filter_map(declared).collect()
    }

    /// What is on offer in place of `old`, if it differs in no more than its wording.
    pub fn same_as(&self, old: &Offer) -> Option<Arc<Offer>> {
        let has_same_runner = |offer: &Offer| [offer.runner, Runner::Restored].contains(&old.runner);
        self.all
            .iter()
            .find(|offer| has_same_runner(offer) && offer.declaration.has_same_terms(&old.declaration))
            .cloned()
    }

    /// Takes a new set. The client applies the same limits, but a session trusts no client.
    pub fn replace(
        &mut self,
        actions: Vec<Declared>,
        handlers: &[Handler],
        grants: Grants,
        catalog: Option<&dyn Catalog>,
        abilities: &[String],
    ) -> Complaints {
        let mut complaints = Complaints::default();
        let keys = catalog.map(Catalog::keys).unwrap_or_default();
        (self.all, self.bytes) = (Vec::new(), 0);
        for Declared { serial, action } in actions.into_iter().take(grants.max_actions + limits::ACTIONS) {
            match self.admit(&action, grants, &keys) {
                Ok(()) => self.add(action, None, serial),
                Err(refusal) => complaints.refusals.push(refusal),
            }
        }
        if !grants.site_actions {
            return complaints;
        }
        let handlers = handlers.get(..limits::PROJECT_ACTIONS).unwrap_or(handlers);
        for Handler { serial, key, version, subject } in handlers {
            let key = limits::clip(key, limits::ACTION_NAME_CHARS);
            let resolved = match catalog {
                Some(catalog) => {
                    catalog.resolve(key, *version).and_then(|it| shown_by(abilities, &it.0).map(|()| it))
                }
                None => {
                    Err(format!("handler `{}` is unused: the backend has no project", limits::printable(key)))
                }
            };
            match resolved {
                Ok((mut declaration, contract)) if self.find(key).is_none() => {
                    if !abilities.iter().any(|named| named == ability::FORMS) {
                        declaration.params.iter_mut().for_each(Param::drop_other_forms);
                    }
                    let subject =
                        subject.as_deref().map(|it| limits::clip(it, limits::LABEL_CHARS).to_owned());
                    self.add(Declaration { subject, ..declaration }, Some(contract), *serial)
                }
                Ok(_) => {}
                Err(warning) => complaints.warnings.push(warning),
            }
        }
        let unhandled = keys.iter().filter(|key| !handlers.iter().any(|handler| handler.key == **key));
        complaints
            .warnings
            .extend(unhandled.map(|key| format!("project action `{key}` is unavailable: it has no handler")));
        complaints.warnings.extend(catalog.into_iter().flat_map(Catalog::warnings));
        complaints.warnings.retain(|warning| !self.warned.contains(warning));
        let room = (4 * limits::PROJECT_ACTIONS).saturating_sub(self.warned.len());
        complaints.warnings.truncate(room);
        self.warned.extend(complaints.warnings.iter().cloned());
        complaints
    }

    fn add(&mut self, declaration: Declaration, contract: Option<Arc<dyn Contract>>, serial: u64) {
        let declaration = declaration.with_least_consent();
        self.bytes += json_text(&declaration).len();
        self.all.push(Arc::new(Offer { declaration, contract, runner: Runner::Page { serial } }));
    }

    fn admit(&self, action: &Declaration, grants: Grants, project_keys: &[&str]) -> Result<(), String> {
        action.validate()?;
        let is_control = action.is_page_control();
        let alike = self.all.iter().filter(|offer| offer.declaration.is_page_control() == is_control).count();
        let limit = if is_control { limits::ACTIONS } else { grants.max_actions };
        let problem = if !(if is_control { grants.page_controls } else { grants.site_actions }) {
            "it is not granted for this avatar"
        } else if project_keys.contains(&action.name.as_str()) {
            "the project defines this key, so give it a handler in place of a declaration"
        } else if self.find(&action.name).is_some() {
            "it is declared twice"
        } else if alike >= limit {
            &format!("{limit} are already registered")
        } else {
            return Ok(());
        };
        Err(format!("action `{}`: {problem}", action.name))
    }
}

/// A page that does not know a type would show its values as bare JSON, such as seconds with no unit.
fn shown_by(abilities: &[String], action: &Declaration) -> Result<(), String> {
    match action.types_needed().find(|needed| !abilities.iter().any(|ability| ability == needed)) {
        Some(kind) => {
            Err(format!("project action `{}` is unavailable: the page is too old for `{kind}`", action.name))
        }
        None => Ok(()),
    }
}
