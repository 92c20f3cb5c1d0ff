//! A project's schema can want a value in another form than the one that is collected and read back: a time with its
//! zone, or a `null` for a detail that is left out. Values take that form only on their way to the schema and the handler.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Declaration, Param, ParamType};
use crate::{
    Args, DateTime,
    time::{self, Moment, Zone},
};

/// How the handler's time or date and time names its zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Zoned {
    /// `14:00:00+02:00`
    Offset,
    /// `12:00:00Z`
    Utc,
}

/// The user's zone, and the day on which a time alone has its offset.
#[derive(Clone, Copy)]
pub struct Place<'a>(pub &'a Zone, pub Moment);

impl Declaration {
    pub fn for_handler(&self, args: &Args, place: Place) -> Args {
        self.converted(args, |param, value| param.for_handler(value, place))
    }

    /// Args in which each date and time that names its zone is the user's own.
    pub fn localised(&self, args: &Args, place: Place) -> Args {
        self.converted(args, |param, value| Some(param.localised(value?, place)))
    }

    fn converted(&self, args: &Args, convert: impl Fn(&Param, Option<&Value>) -> Option<Value>) -> Args {
        let mut all = args.clone();
        for param in self.params.iter().filter(|param| param.has_other_form()) {
            convert(param, args.get(&param.name))
                .into_iter()
                .for_each(|value| all.insert(&param.name, value));
        }
        all
    }
}

impl Param {
    pub(crate) fn has_other_form(&self) -> bool {
        self.zoned.is_some()
            || self.is_null_if_absent
            || self.items.iter().map(|it| &**it).chain(&self.fields).any(Self::has_other_form)
    }

    /// What a page of the first release must be offered, since it hands the args on as they are.
    pub(crate) fn drop_other_forms(&mut self) {
        if self.zoned.take().is_some() {
            (self.kind, self.composed) = (ParamType::String, true);
        }
        self.required |= std::mem::take(&mut self.is_null_if_absent);
        self.items.iter_mut().map(|it| &mut **it).chain(&mut self.fields).for_each(Self::drop_other_forms);
    }

    fn for_handler(&self, value: Option<&Value>, place: Place) -> Option<Value> {
        let Some(value) = value else { return self.is_null_if_absent.then_some(Value::Null) };
        let zoned = value.as_str().zip(self.zoned).and_then(|(text, form)| self.with_zone(text, form, place));
        Some(zoned.map_or_else(
            || self.with_parts(value, |inner, part| inner.for_handler(part, place)),
            Value::from,
        ))
    }

    fn localised(&self, value: &Value, place: Place) -> Value {
        let local =
            value.as_str().filter(|_| self.zoned.is_some()).and_then(|text| self.without_zone(text, place));
        local.unwrap_or_else(|| self.with_parts(value, |inner, part| Some(inner.localised(part?, place))))
    }

    fn with_parts(&self, value: &Value, convert: impl Fn(&Self, Option<&Value>) -> Option<Value>) -> Value {
        match (value, &self.items) {
            (Value::Array(items), Some(item)) => {
                items.iter().filter_map(|it| convert(item, Some(it))).collect()
            }
            (Value::Object(given), _) => {
                let fields = self
                    .fields
                    .iter()
                    .filter_map(|it| Some((it.name.clone(), convert(it, given.get(&it.name))?)));
                Value::Object(given.clone().into_iter().chain(fields).collect())
            }
            _ => value.clone(),
        }
    }

    fn with_zone(&self, text: &str, form: Zoned, place: Place) -> Option<String> {
        let local = self.moment(text, place)?;
        let offset = place.0.offset_at(local)?;
        let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60);
        Some(match form {
            Zoned::Offset => format!("{text}{sign}{:02}:{:02}", minutes / 60, minutes % 60),
            Zoned::Utc => format!("{}Z", self.part_of(time::clock_at(time::seconds_of(local)? - offset))),
        })
    }

    /// A fraction of a second is dropped, since no read-back could show it.
    fn without_zone(&self, text: &str, place: Place) -> Option<Value> {
        let (clock, offset) = match text.strip_suffix(['Z', 'z']) {
            Some(clock) => (clock, 0),
            None => {
                let (clock, offset) = text.split_at_checked(text.len().checked_sub("+00:00".len())?)?;
                let (hours, minutes) = offset.strip_prefix(['+', '-'])?.split_once(':')?;
                let seconds =
                    60 * (60 * i64::from(hours.parse::<u8>().ok()?) + i64::from(minutes.parse::<u8>().ok()?));
                (clock, if offset.starts_with('-') { -seconds } else { seconds })
            }
        };
        let instant = time::seconds_of(self.moment(clock.split('.').next()?, place)?)? - offset;
        Some(self.part_of(place.0.clock_at(instant)).into())
    }

    fn moment(&self, text: &str, Place(zone, now): Place) -> Option<DateTime> {
        match self.kind {
            ParamType::Time => Some(DateTime::new(zone.local(now).date(), text.parse().ok()?)),
            _ => text.parse().ok(),
        }
    }

    fn part_of(&self, moment: DateTime) -> String {
        if self.kind == ParamType::Time { moment.time().to_string() } else { moment.to_string() }
    }
}
