//! One action on its way from a first detail to an outcome.

use std::sync::Arc;

use serde_json::Value;

use crate::{ActionFlow, Args, Awaiting, Param, Refusal, Stage, limits, offers::Offer, time::Moment};

pub struct Attempt {
    pub id: String,
    pub offer: Arc<Offer>,
    pub args: Args,
    /// Words that checks gave for values.
    pub shown: Args,
    pub step: Step,
    pub refused: Option<Refused>,
    /// A datetime param, and the half of it that has been given.
    pub(super) half: Option<(String, Value)>,
    /// The checked params whose present values have passed.
    pub(super) vetted: Vec<String>,
    /// The args of the last review.
    pub(super) read_back: Option<Args>,
    /// The requests that wait for the ending.
    pub(super) requests: Vec<u64>,
    pub(super) has_flow: bool,
}

pub enum Step {
    Asking,
    Checking { param: String, check_id: String, deadline: Moment },
    Review(Review),
    Running { call_id: String, deadline: Moment },
}

/// A changed detail makes a new one, so nothing here outlives the args that it was for.
pub struct Review {
    pub(super) deadline: Moment,
    pub(super) turns: u8,
    pub(super) changed: Vec<String>,
    /// The line that asks for the yes, while it is the last thing said.
    pub(super) question: Option<u64>,
    /// Whether the turn being handled is a yes to that question.
    pub(super) agreed: bool,
    pub is_read_out: bool,
    /// The user has asked for a change since, and may believe that it was made.
    pub is_disputed: bool,
    /// The last reply neither agreed nor led anywhere else, so the user is told what counts.
    pub was_unclear: bool,
}

pub struct Refused {
    pub param: String,
    pub refusal: Refusal,
    pub is_told: bool,
}

impl Step {
    pub(super) fn deadline(&self) -> Option<Moment> {
        match self {
            Self::Asking => None,
            Self::Checking { deadline, .. }
            | Self::Review(Review { deadline, .. })
            | Self::Running { deadline, .. } => Some(*deadline),
        }
    }
}

/// `held` with the `given` details, if they all fit.
pub(super) fn merged(offer: &Offer, held: Option<&Args>, given: &Args) -> Result<Args, String> {
    let mut args = held.cloned().unwrap_or_default();
    for (name, value) in offer.declaration.accept(given)?.iter() {
        if value.is_null() {
            args.remove(name);
        } else {
            args.insert(name, value.clone());
        }
    }
    // The client would refuse them, but only after the user's yes.
    if args.is_oversized() {
        return Err(format!("together, the details are {}", limits::OVERSIZED));
    }
    offer.verify(&args, offer.declaration.missing(&args).next().is_none())?;
    Ok(args)
}

impl Attempt {
    pub(super) fn new(id: String, offer: Arc<Offer>, has_flow: bool) -> Self {
        Self {
            id,
            offer,
            args: Args::new(),
            shown: Args::new(),
            step: Step::Asking,
            refused: None,
            half: None,
            vetted: Vec::new(),
            read_back: None,
            requests: Vec::new(),
            has_flow,
        }
    }

    pub fn name(&self) -> &str {
        &self.offer.declaration.name
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.step, Step::Running { .. })
    }

    pub(super) fn is_complete(&self) -> bool {
        self.offer.declaration.missing(&self.args).next().is_none()
    }

    /// The param that the user is asked for: the one just refused, or the first that is missing.
    pub fn asked(&self) -> Option<&Param> {
        let declaration = &self.offer.declaration;
        let refused = self.refused.as_ref().and_then(|refused| declaration.param(&refused.param));
        refused
            .or_else(|| declaration.missing(&self.args).next())
            .filter(|_| matches!(self.step, Step::Asking))
    }

    /// Any change ends a review, and voids the checks of that param and those after it, which may depend on it.
    pub(super) fn set_args(&mut self, args: Args) {
        let params = &self.offer.declaration.params;
        let Some(first) = params.iter().position(|param| args.get(&param.name) != self.args.get(&param.name))
        else {
            return;
        };
        for param in params.iter().skip(first) {
            self.vetted.retain(|vetted| *vetted != param.name);
            self.shown.remove(&param.name);
        }
        self.refused.take_if(|refused| args.get(&refused.param).is_some());
        self.half.take_if(|(param, _)| args.get(param).is_some());
        self.args = args;
        self.step = Step::Asking;
    }

    pub(super) fn flow(&self, may_repeat: bool) -> ActionFlow {
        let flow = ActionFlow {
            action_id: self.id.clone(),
            shown: self.shown.clone(),
            stage: Stage::Collecting,
            ..ActionFlow::of(&self.offer.declaration, &self.args)
        };
        match &self.step {
            Step::Asking => {
                let refusal = self.refused.as_ref().map(|refused| refused.refusal.clone());
                let is_asked = |name: &str| self.asked().is_some_and(|param| param.name == name);
                ActionFlow {
                    awaiting: self.asked().map(|param| Awaiting::input(param, refusal)),
                    half_given: self.half.clone().filter(|(name, _)| is_asked(name)).map(|(_, half)| half),
                    ..flow
                }
            }
            Step::Checking { param, .. } => flow.checking(param),
            Step::Review(review) => ActionFlow {
                stage: Stage::Review,
                awaiting: Some(Awaiting::Confirm),
                changed: review.changed.clone(),
                expires_in_ms: Some(review.deadline.0),
                is_last_turn: review.turns + 1 >= limits::REVIEW_TURNS,
                may_repeat,
                ..flow
            },
            Step::Running { .. } => flow.running(),
        }
    }
}
