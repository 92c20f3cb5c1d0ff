//! Dates, times, numbers and money in the user's locale, through `Intl`.

use std::cell::RefCell;

use avatar_actions_core::time::seconds_of;
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use super::reflect::{get, global, object};
use crate::{DateTime, Decimal, ParamType, Value};

/// The first use of `Intl.DateTimeFormat` in a page takes longer than all the rest of our start.
pub fn zone_name() -> String {
    let options = js_sys::Intl::DateTimeFormat::default().resolved_options();
    get(&options, "timeZone").as_string().unwrap_or_else(|| "UTC".into())
}

#[derive(Clone, PartialEq)]
enum Style {
    Civil { kind: ParamType, has_seconds: bool },
    Number,
    Money { currency: String, decimals: u32 },
}

/// `None` for a value that is not of its kind, or a locale that `Intl` refuses.
pub fn format(locale: &str, kind: ParamType, value: &Value) -> Option<String> {
    let civil = match kind {
        ParamType::Date => format!("{}T00:00:00", value.as_str()?),
        ParamType::Time => format!("1970-01-01T{}", value.as_str()?),
        ParamType::DateTime => value.as_str()?.to_owned(),
        ParamType::Money => return money(locale, value),
        // As text, a whole number keeps the digits that a float would lose.
        _ => return apply(locale, Style::Number, &value.as_number()?.to_string().into()),
    };
    // A civil value has no zone, so it is both made and shown in UTC.
    let seconds = seconds_of(civil.parse::<DateTime>().ok()?)?;
    let (has_seconds, instant) = (seconds % 60 != 0, (seconds as f64 * 1000.0).into());
    let text = apply(locale, Style::Civil { kind, has_seconds }, &instant)?;
    if kind == ParamType::Date {
        return Some(text);
    }
    // A line must not break between "2:00" and "PM".
    let time = apply(locale, Style::Civil { kind: ParamType::Time, has_seconds }, &instant)?;
    Some(text.replace(&time, &time.replace(' ', "\u{a0}")))
}

/// `Intl` has its own idea of a currency's decimals, and would round to that.
fn money(locale: &str, value: &Value) -> Option<String> {
    let amount = Decimal::from_str_exact(value["amount"].as_str()?).ok()?;
    let style = Style::Money { currency: value["currency"].as_str()?.to_owned(), decimals: amount.scale() };
    apply(locale, style, &amount.to_string().into())
}

fn apply(locale: &str, style: Style, value: &JsValue) -> Option<String> {
    thread_local! {
        /// Making a formatter takes about a millisecond, and a card uses several.
        static FORMATTERS: RefCell<Vec<(String, Style, Function)>> = const { RefCell::new(Vec::new()) };
    }
    let format = FORMATTERS.with_borrow_mut(|known| {
        let found =
            known.iter().find(|(its_locale, its_style, _)| its_locale == locale && *its_style == style);
        found.map(|(.., format)| format.clone()).or_else(|| {
            formatter(locale, &style).inspect(|format| known.push((locale.to_owned(), style, format.clone())))
        })
    })?;
    format.call1(&JsValue::UNDEFINED, value).ok()?.as_string()
}

fn formatter(locale: &str, style: &Style) -> Option<Function> {
    let (class, options) = match style {
        Style::Civil { kind, has_seconds } => {
            let date = ("dateStyle", "full".into());
            let time = ("timeStyle", if *has_seconds { "medium" } else { "short" }.into());
            let utc = ("timeZone", "UTC".into());
            let options = match kind {
                ParamType::Date => object(&[date, utc]),
                ParamType::Time => object(&[time, utc]),
                _ => object(&[date, time, utc]),
            };
            ("DateTimeFormat", options)
        }
        // A read-back rounds nothing, and leaves a year without a separator.
        Style::Number => {
            ("NumberFormat", object(&[("maximumFractionDigits", 20.into()), ("useGrouping", "min2".into())]))
        }
        Style::Money { currency, decimals } => {
            let options = [
                ("style", "currency".into()),
                ("currency", currency.into()),
                ("minimumFractionDigits", (*decimals).into()),
                ("maximumFractionDigits", (*decimals).into()),
            ];
            ("NumberFormat", object(&options))
        }
    };
    // js-sys's own constructors would let what a malformed locale throws through.
    let class: Function = get(&global("Intl"), class).unchecked_into();
    let formatter: JsValue = Reflect::construct(&class, &Array::of2(&locale.into(), &options)).ok()?;
    get(&formatter, "format").dyn_into().ok()
}
