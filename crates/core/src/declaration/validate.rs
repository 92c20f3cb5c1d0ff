//! The reasons to refuse a declaration. The client and the session both apply them.

use super::{Consent, Declaration, Param, ParamType, Ui};
use crate::limits::{self, exceeds};

pub const CONFIRM_TOOL: &str = "confirm_action";
pub const CANCEL_TOOL: &str = "cancel_action";

/// A letter, then letters, digits and underscores, `chars` in all at most.
pub fn is_identifier(name: &str, chars: usize) -> bool {
    name.len() <= chars
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn repeats<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().any(|(at, item)| items[..at].contains(item))
}

/// How many groups lie within one another.
fn depth(param: &Param) -> usize {
    usize::from(param.kind == ParamType::Group) + param.inner().map(depth).max().unwrap_or(0)
}

impl Declaration {
    /// Why a page may not declare this, naming the action and any param at fault.
    pub fn validate(&self) -> Result<(), String> {
        let name = limits::printable(&self.name);
        self.validate_action().map_err(|problem| format!("action `{name}`: {problem}"))?;
        self.all_params().try_for_each(|param| {
            let param_name = limits::printable(&param.name);
            self.validate_param(param)
                .map_err(|problem| format!("action `{name}`, param `{param_name}`: {problem}"))
        })?;
        self.accept(&self.defaults).map(drop).map_err(|misfit| format!("a default does not fit: {misfit}"))
    }

    fn validate_action(&self) -> Result<(), &'static str> {
        let Self { name, description, params, ui, examples, .. } = self;
        require(
            is_identifier(name, limits::ACTION_NAME_CHARS) && !name.bytes().any(|b| b.is_ascii_uppercase()),
            "a name is a lower-case letter, then up to 63 lower-case letters, digits or underscores",
        )?;
        require(name != CONFIRM_TOOL && name != CANCEL_TOOL, "this name is reserved")?;
        require(!description.trim().is_empty(), "it needs a description")?;
        require(!exceeds(description, limits::DESCRIPTION_CHARS), "the description is over 300 characters")?;
        require(params.len() <= limits::PARAMS, "it has more than 8 params")?;
        require(
            !repeats(&params.iter().map(|param| &param.name).collect::<Vec<_>>()),
            "two params share a name",
        )?;
        require(self.all_params().count() <= limits::NESTED_PARAMS, "it has more than 48 params and fields")?;
        require(
            params.iter().all(|param| depth(param) <= limits::GROUP_DEPTH),
            "groups nest 3 deep at most",
        )?;
        require(
            !params
                .iter()
                .flat_map(Param::inner)
                .flat_map(Param::tree)
                .any(|inner| inner.check || inner.search),
            "a check or a search is for a param, and not for one of its fields or items",
        )?;
        require(self.needs_yes() || !self.prepare, "a lookup has no review to `prepare`")?;
        require(examples.len() <= limits::EXAMPLES, "it has more than 10 example phrases")?;
        require(
            ![&self.title]
                .into_iter()
                .chain(&self.subject)
                .chain(examples)
                .any(|text| exceeds(text, limits::LABEL_CHARS)),
            "its title, subject or an example phrase is over 200 characters",
        )?;
        require(ui.inputs.len() <= limits::UI_INPUTS, "`ui` lists more than 32 inputs")?;
        require(self.needs_yes() || self.consent == Consent::Natural, "a lookup takes no consent")?;
        require(
            ui.inputs.iter().all(|input| input == Ui::ALL || self.param(input).is_some()),
            "`ui` lists an input that is not a declared param",
        )?;
        require(self.needs_yes() || !ui.review, "a lookup has no review for `ui` to show")?;
        require(
            !self.run_time().is_zero() && self.run_time() <= self.longest_run_time(),
            "the timeout must be from 1 millisecond to 5 minutes, or to 1 hour in the background",
        )?;
        require(
            (limits::REVIEW_TIME..=limits::LONGEST_REVIEW_TIME).contains(&self.review_time()),
            "the time for a review must be from 2 minutes to 1 hour",
        )
    }

    fn validate_param(&self, param: &Param) -> Result<(), &'static str> {
        let Param { name, description, values, labels, aliases, .. } = param;
        require(
            is_identifier(name, limits::PARAM_NAME_CHARS),
            "a name is a letter, then up to 39 letters, digits or underscores",
        )?;
        require(
            !exceeds(description, limits::PARAM_DESCRIPTION_CHARS),
            "the description is over 120 characters",
        )?;
        param.kind.rules().validate(param)?;
        let is_for = |kinds: &[ParamType], is_set: bool| !is_set || kinds.contains(&param.kind);
        require(is_for(&[ParamType::Enum], !values.is_empty()), "only an enum has values")?;
        require(is_for(&[ParamType::Money], !param.currencies.is_empty()), "only money has currencies")?;
        require(
            is_for(&[ParamType::List], param.items.is_some() || param.count.is_some()),
            "only a list has items",
        )?;
        require(is_for(&[ParamType::Group], !param.fields.is_empty()), "only a group has fields")?;
        require(is_for(&[ParamType::String], param.search), "only a text can be searched for")?;
        require(
            is_for(
                &[ParamType::Number, ParamType::Money, ParamType::Duration],
                param.min.or(param.max).is_some(),
            ),
            "only a number, money or a duration has a `min` or a `max`",
        )?;
        require(
            !matches!(param.kind, ParamType::Money | ParamType::Duration) || param.range.is_none(),
            "give money or a duration a `min` and a `max`, in place of a `range`",
        )?;
        require(
            param.min.zip(param.max).is_none_or(|(min, max)| min <= max),
            "its `min` is above its `max`",
        )?;
        require(!param.is_schema_bound, "only a project has a schema")?;
        require(labels.is_empty() || labels.len() == values.len(), "it needs one label for each value")?;
        require(
            ![&param.label]
                .into_iter()
                .chain(&param.question)
                .chain(&param.autocomplete)
                .chain(values)
                .chain(labels)
                .chain(aliases.iter().flatten())
                .any(|text| exceeds(text, limits::LABEL_CHARS)),
            "a label, question, `autocomplete`, alias or value is over 200 characters",
        )?;
        require(
            aliases.len() <= values.len() && aliases.iter().all(|words| words.len() <= limits::ALIASES),
            "a choice has more than 4 aliases, or an alias has no choice",
        )?;
        require(param.range.is_none_or(|(least, greatest)| least <= greatest), "its range is empty")?;
        require(self.needs_yes() || !param.check, "a lookup cannot have checks")
    }
}
