//! Dates, times and numbers in English, for where there is no browser to format them.

use jiff::civil;
use serde::Deserialize;
use serde_json::Value;

use super::{Language, Phrase, Renderer, formatted};
use crate::{Date, DateTime, Money, ParamType, Time};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

impl<'a> Renderer<'a> {
    /// With values in American English.
    pub fn plain(language: &'a Language) -> Self {
        Self { language, locale: "en-US", format }
    }

    /// What `render` gives, with plain values if the locale is one that cannot be used.
    pub fn or_plain(self, render: &dyn Fn(Renderer) -> Option<String>) -> String {
        render(self).or_else(|| render(Self::plain(self.language))).unwrap_or_default()
    }

    /// A phrase's value as text. One that is not of its format is spelled out, since a review must hide nothing.
    pub fn wording(self, value: &Value) -> String {
        let text = self.or_plain(&|renderer| renderer.value(value));
        if text.is_empty() {
            self.or_plain(&|renderer| renderer.value(&formatted("json", value["value"].clone())))
        } else {
            text
        }
    }
}

pub fn in_english(phrases: &[Phrase]) -> String {
    Renderer::plain(&Language::english()).line(phrases).unwrap_or_default()
}

fn format(_locale: &str, kind: ParamType, value: &Value) -> Option<String> {
    match kind {
        ParamType::Date => day(value.as_str()?.parse().ok()?),
        ParamType::Time => Some(hour(value.as_str()?.parse().ok()?)),
        ParamType::DateTime => {
            let moment: DateTime = value.as_str()?.parse().ok()?;
            Some(format!("{} at {}", day(moment.date())?, hour(moment.time())))
        }
        ParamType::Money => Some(Money::deserialize(value).ok()?.to_string()),
        _ => Some(value.as_number()?.to_string()),
    }
}

fn day(date: Date) -> Option<String> {
    let date = civil::Date::from(date);
    let weekday = WEEKDAYS.get(usize::try_from(date.weekday().to_monday_zero_offset()).ok()?)?;
    let month = MONTHS.get(usize::try_from(date.month() - 1).ok()?)?;
    Some(format!("{weekday}, {month} {}, {}", date.day(), date.year()))
}

fn hour(time: Time) -> String {
    let time = civil::Time::from(time);
    let seconds = if time.second() == 0 { String::new() } else { format!(":{:02}", time.second()) };
    let half = if time.hour() < 12 { "AM" } else { "PM" };
    format!("{}:{:02}{seconds} {half}", (time.hour() + 11) % 12 + 1, time.minute())
}
