//! One action on its way from a first detail to an outcome.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::Value;

use crate::{
    ActionFlow, Args, Awaiting, Param, Record, Refusal, Row, Stage, declaration::Place, limits,
    offers::Offer, time::Moment,
};

pub struct Attempt {
    pub id: String,
    pub offer: Arc<Offer>,
    pub args: Args,
    /// What `prepare` has given for these very args.
    pub rows: Option<Vec<Row>>,
    /// Words that checks gave for values.
    pub(super) shown_as: Args,
    /// The label of each searched param that holds an id, and no longer the user's words.
    pub(super) labels: Args,
    /// The params whose values are somebody's words, which are never taken for a record's id.
    pub(super) spoken: Vec<String>,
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
    Waiting(Query),
    Review(Review),
    Running { call_id: String, deadline: Moment },
}

/// A question that the app has been asked.
#[derive(Clone)]
pub struct Query {
    pub(super) id: String,
    pub(super) topic: Topic,
    pub(super) deadline: Moment,
}

#[derive(Clone)]
pub(super) enum Topic {
    /// The record that the words in this param mean.
    Search(String),
    /// Whether this param's value will do.
    Check(String),
    Prepare,
}

/// A changed detail makes a new one, so nothing here outlives the args that it was for.
pub struct Review {
    pub(super) deadline: Moment,
    pub(super) turns: u8,
    pub(super) changed: Vec<String>,
    pub(super) changed_rows: BTreeMap<String, Vec<usize>>,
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
            Self::Waiting(Query { deadline, .. })
            | Self::Review(Review { deadline, .. })
            | Self::Running { deadline, .. } => Some(*deadline),
        }
    }
}

/// The details of `held`, or for a new attempt the defaults, with the `given` ones if they all fit.
pub(super) fn merged(
    offer: &Offer,
    held: Option<&Attempt>,
    given: &Args,
    place: Place,
) -> Result<Args, String> {
    let declaration = &offer.declaration;
    let given = &declaration.localised(given, place);
    let mut args = held.map(|held| held.args.clone()).unwrap_or_default();
    let defaults =
        declaration.accept(&declaration.defaults).ok().filter(|_| held.is_none()).unwrap_or_default();
    for (name, value) in defaults.iter().chain(declaration.accept(given)?.iter()) {
        let Some(param) = declaration.param(name).filter(|_| !value.is_null()) else {
            args.remove(name);
            continue;
        };
        let id = held.and_then(|held| held.id_labelled(name, value));
        args.insert(name, id.unwrap_or_else(|| param.merged(args.get(name), value)));
    }
    // The client would refuse them, but only after the user's yes.
    if args.is_oversized() {
        return Err(format!("together, the details are {}", limits::OVERSIZED));
    }
    // A group is held to the schema once it has all its fields.
    let mut finished = args.clone();
    declaration.missing(&args).for_each(|param| _ = finished.remove(&param.name));
    offer.verify(&finished, declaration.missing(&args).next().is_none(), place)?;
    Ok(args)
}

impl Attempt {
    pub(super) fn new(id: String, offer: Arc<Offer>, has_flow: bool) -> Self {
        Self {
            id,
            offer,
            args: Args::new(),
            rows: None,
            shown_as: Args::new(),
            labels: Args::new(),
            spoken: Vec::new(),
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

    /// The day or the time alone that has been given for the datetime that is asked for.
    pub fn half_given(&self) -> Option<&Value> {
        let (name, half) = self.half.as_ref()?;
        self.asked().is_some_and(|param| param.name == *name).then_some(half)
    }

    pub(super) fn query(&self) -> Option<&Query> {
        if let Step::Waiting(query) = &self.step { Some(query) } else { None }
    }

    /// What the app must be asked next. Searches come first, so that no check is given words in place of an id.
    pub(super) fn next_topic(&self) -> Option<Topic> {
        let declaration = &self.offer.declaration;
        let is_given =
            |param: &&Param| self.args.get(&param.name).is_some_and(|it| !param.is_lacking(Some(it)));
        let given = || declaration.params.iter().filter(is_given);
        let unfound = given().find(|param| param.search && self.labels.get(&param.name).is_none());
        let unvetted = given().find(|param| param.check && !self.vetted.contains(&param.name));
        let is_unprepared = declaration.prepare && self.rows.is_none() && self.is_complete();
        (unfound.map(|param| Topic::Search(param.name.clone())))
            .or(unvetted.map(|param| Topic::Check(param.name.clone())))
            .or(is_unprepared.then_some(Topic::Prepare))
    }

    /// The words that stand for values.
    pub fn shown(&self) -> Args {
        self.labels.overlaid(&self.shown_as)
    }

    /// The details as a model or an agent sees them, with labels in place of records' ids.
    pub fn labelled_args(&self) -> Args {
        self.args.overlaid(&self.labels)
    }

    /// The id of the one record, held or on offer for `param`, that has this label.
    fn id_labelled(&self, param: &str, label: &Value) -> Option<Value> {
        if self.labels.get(param) == Some(label) {
            return self.args.get(param).cloned();
        }
        let Refusal { labels, suggestions, .. } =
            &self.refused.as_ref().filter(|it| it.param == param)?.refusal;
        let mut alike = labels.iter().zip(suggestions).filter(|(offered, _)| label == offered.as_str());
        alike.next().filter(|_| alike.next().is_none()).map(|(_, id)| id.clone())
    }

    /// Notes where `given` has come from, before it becomes `args`. A pick among offered records is an id in any case.
    pub(super) fn note_origin(&mut self, given: &Args, args: &Args, is_spoken: bool) {
        let offered = self.refused.as_ref().map_or(&[][..], |refused| &refused.refusal.suggestions);
        for (name, value) in args.iter().filter(|(name, _)| given.get(name).is_some()) {
            self.spoken.retain(|spoken| spoken != name);
            self.spoken.extend((is_spoken && !offered.contains(value)).then(|| name.to_owned()));
        }
    }

    pub(super) fn take_record(&mut self, param: &str, record: &Record) {
        self.args.insert(param, record.id.as_str().into());
        self.labels.insert(param, record.label.as_str().into());
    }

    pub(super) fn ask_again(&mut self, param: &str, refusal: Refusal) {
        self.drop_detail(param);
        self.refused = Some(Refused { param: param.to_owned(), refusal, is_told: false });
    }

    pub(super) fn drop_detail(&mut self, param: &str) {
        let mut args = self.args.clone();
        args.remove(param);
        self.set_args(args);
    }

    /// The places of the items of a list that the last review did not have.
    pub(super) fn changed_rows(&self, param: &Param) -> Option<(String, Vec<usize>)> {
        let mut old = self.read_back.as_ref()?.get(&param.name)?.as_array()?.clone();
        let is_new = |item: &Value| old.iter().position(|old| old == item).map(|at| old.remove(at)).is_none();
        let news = self.args.get(&param.name)?.as_array()?.iter().map(is_new).enumerate();
        let places: Vec<_> = news.filter(|(_, is_new)| *is_new).map(|(at, _)| at).collect();
        (!places.is_empty()).then(|| (param.name.clone(), places))
    }

    /// Any change ends a review and voids what was prepared. It also voids the checks of that param and those after
    /// it, which may depend on it.
    pub(super) fn set_args(&mut self, args: Args) {
        let params = &self.offer.declaration.params;
        let has_changed = |param: &Param| args.get(&param.name) != self.args.get(&param.name);
        let Some(first) = params.iter().position(has_changed) else { return };
        for param in params.iter().skip(first) {
            self.vetted.retain(|vetted| *vetted != param.name);
            self.shown_as.remove(&param.name);
            if has_changed(param) {
                self.labels.remove(&param.name);
            }
        }
        self.rows = None;
        self.refused.take_if(|refused| args.get(&refused.param).is_some());
        self.half.take_if(|(param, _)| args.get(param).is_some());
        self.args = args;
        self.step = Step::Asking;
    }

    pub(super) fn flow(&self, may_repeat: bool) -> ActionFlow {
        let flow = ActionFlow {
            action_id: self.id.clone(),
            shown: self.shown(),
            rows: self.rows.clone().unwrap_or_default(),
            stage: Stage::Collecting,
            ..ActionFlow::of(&self.offer.declaration, &self.args)
        };
        match &self.step {
            Step::Asking => {
                let refusal = self.refused.as_ref().map(|refused| refused.refusal.clone());
                ActionFlow {
                    awaiting: self.asked().map(|param| Awaiting::input(param, refusal)),
                    half_given: self.half_given().cloned(),
                    ..flow
                }
            }
            Step::Waiting(Query { topic: Topic::Search(param) | Topic::Check(param), .. }) => {
                flow.checking(param)
            }
            Step::Waiting(Query { topic: Topic::Prepare, .. }) => flow.preparing(),
            Step::Review(review) => ActionFlow {
                stage: Stage::Review,
                awaiting: Some(Awaiting::Confirm),
                changed: review.changed.clone(),
                changed_rows: review.changed_rows.clone(),
                expires_in_ms: Some(review.deadline.0),
                is_last_turn: review.turns + 1 >= limits::REVIEW_TURNS,
                may_repeat,
                ..flow
            },
            Step::Running { .. } => flow.running(),
        }
    }
}
