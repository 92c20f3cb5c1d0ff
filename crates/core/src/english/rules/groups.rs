//! Shows the rules each field of a group as a param of its own, and folds their proposals back into the group.

use std::borrow::Cow;

use serde_json::Value;

use super::{Move, Open};
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    english::grammar::{
        Sentence,
        words::{FAULTS, Stems},
    },
    reader::Situation,
};

/// An action with its groups laid flat.
pub struct Flat<'a> {
    original: &'a Declaration,
    pub declaration: Cow<'a, Declaration>,
    /// The name of each param that stands for a field, and the keys that lead to that field from the args.
    leaves: Vec<(String, Vec<String>)>,
    /// The details as the gate has them.
    held: Args,
    /// The details by the flat params, with labels in place of records' ids.
    pub args: Args,
    asked: Option<String>,
}

impl<'a> Flat<'a> {
    /// `held` has labels in place of ids.
    pub fn new(original: &'a Declaration, open: Option<Open>, held: Args) -> Self {
        let (declaration, args) = (Cow::Borrowed(original), held.clone());
        let mut flat = Self { original, declaration, leaves: Vec::new(), held, args, asked: None };
        if original.params.iter().any(is_group) {
            flat.declaration.to_mut().params.clear();
            for param in &original.params {
                flat.add(param, vec![param.name.clone()], param.required);
            }
        }
        let Some((open, asked)) = open.and_then(|open| Some((open, open.asked?))) else { return flat };
        flat.asked = Some(asked.name.clone());
        if let Some(gap) = open.gap().filter(|_| !asked.is_schema_bound) {
            let path = [vec![asked.name.clone()], gap.path].concat();
            // A row's field is a param only while it is asked for.
            if !flat.leaves.iter().any(|(_, known)| *known == path) {
                flat.add(gap.field, path.clone(), true);
            }
            flat.asked = flat.leaves.iter().find(|(_, known)| *known == path).map(|(name, _)| name.clone());
        }
        flat
    }

    fn add(&mut self, param: &Param, path: Vec<String>, required: bool) {
        if is_group(param) {
            self.args.remove(&path.join("_"));
            for field in &param.fields {
                self.add(
                    field,
                    [&path[..], std::slice::from_ref(&field.name)].concat(),
                    required && field.required,
                );
            }
            return;
        }
        let mut leaf = Param { required, ..param.clone() };
        if path.len() > 1 {
            let all = self.original.params.iter().flat_map(Param::tree);
            // With two addresses, each "city" needs the name of its own.
            if all.filter(|other| other.name == param.name).count() > 1 {
                leaf.name = path.join("_");
            }
            if let Some(value) = self.held_at(&path).cloned() {
                self.args.insert(&leaf.name, value);
            }
            self.leaves.push((leaf.name.clone(), path));
        }
        self.declaration.to_mut().params.push(leaf);
    }

    fn held_at(&self, path: &[String]) -> Option<&Value> {
        let (param, keys) = path.split_first()?;
        self.held.get(param)?.pointer(&pointer(keys))
    }

    fn path(&self, leaf: &str) -> Option<(&String, &[String])> {
        self.leaves.iter().find(|(name, _)| name == leaf)?.1.split_first()
    }

    /// `open` as the rules see it.
    pub fn shown<'b>(&'b self, open: Open<'b>) -> Open<'b> {
        let asked = self.asked.as_deref().and_then(|name| self.declaration.param(name));
        Open { declaration: &self.declaration, args: &self.args, asked, ..open }
    }

    /// "The address is wrong" drops the whole group, unless the turn names one of its fields.
    pub fn rejected(&self, text: &str, situation: Situation, was_asked_what: bool) -> Option<Move> {
        self.leaves.first()?;
        let sentence = Sentence::new(text, situation);
        let is_named = |param: &Param| {
            let names = Stems::of(&[&param.label]);
            names.iter().next().is_some()
                && names.iter().all(|name| sentence.iter().any(|it| Stems::lists(&it.word, name)))
        };
        let finds_fault = was_asked_what || sentence.asks_for_change || sentence.has(FAULTS);
        let is_meant =
            |group: &&Param| is_group(group) && is_named(group) && self.held.get(&group.name).is_some();
        let group =
            self.original.params.iter().find(is_meant).filter(|_| finds_fault && sentence.is_short())?;
        (!self.declaration.params.iter().any(is_named)).then(|| Move::Forget { param: group.name.clone() })
    }

    /// The moves on the action itself that `step` stands for.
    pub fn fold(&mut self, step: Move) -> Vec<Move> {
        let action = self.original.name.clone();
        match step {
            Move::Propose { args: flat, .. } => {
                let (fields, others): (Vec<_>, Vec<_>) =
                    flat.iter().partition(|(name, _)| self.path(name).is_some());
                let mut args = Args::new();
                others.into_iter().for_each(|(name, value)| args.insert(name, value.clone()));
                for (name, value) in fields {
                    let Some((param, keys)) = self.path(name) else { continue };
                    let mut whole = args.get(param).or(self.held.get(param)).cloned().unwrap_or_default();
                    *keys.iter().fold(&mut whole, part) = value.clone();
                    args.insert(param, whole);
                }
                self.held = self.held.overlaid(&args);
                vec![Move::Propose { action, args }]
            }
            Move::Forget { param: leaf } => {
                let Some((param, keys)) = self.path(&leaf) else { return vec![Move::Forget { param: leaf }] };
                let (param, mut rest) = (param.clone(), self.held.get(param).cloned().unwrap_or_default());
                if !remove(&mut rest, keys) {
                    return Vec::new();
                }
                self.held.insert(&param, rest.clone());
                // A group that lacks a field is merged into the one held, so that one must go first.
                let args = (!is_empty(&rest)).then(|| Args::new().with(&param, rest));
                [Move::Forget { param }]
                    .into_iter()
                    .chain(args.map(|args| Move::Propose { action, args }))
                    .collect()
            }
            Move::AskFor { param, .. } if self.path(&param).is_some() => Vec::new(),
            step => vec![step],
        }
    }
}

fn is_group(param: &Param) -> bool {
    param.kind == ParamType::Group && !param.is_schema_bound
}

fn is_empty(group: &Value) -> bool {
    group.as_object().is_some_and(serde_json::Map::is_empty)
}

fn pointer(keys: &[String]) -> String {
    keys.iter().flat_map(|key| ["/", key]).collect()
}

/// A row that is there, or a field that may be new.
fn part<'v>(whole: &'v mut Value, key: &String) -> &'v mut Value {
    match key.parse::<usize>().ok().filter(|row| whole.get(row).is_some()) {
        Some(row) => &mut whole[row],
        None if whole.is_object() => &mut whole[key],
        None => {
            *whole = Value::Null;
            &mut whole[key]
        }
    }
}

/// Takes out a field, and each group that this leaves empty. Returns whether it was there.
fn remove(whole: &mut Value, keys: &[String]) -> bool {
    let Some(((key, inner), fields)) = keys.split_first().zip(whole.as_object_mut()) else { return false };
    let Some(field) = fields.get_mut(key) else { return false };
    let was_there = inner.is_empty() || remove(field, inner);
    if inner.is_empty() || is_empty(field) {
        fields.remove(key);
    }
    was_there
}
