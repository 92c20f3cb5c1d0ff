//! From Rust types to params, and from args back to those types.

use std::{borrow::Cow, fmt, time::Duration};

use serde::Deserialize;
use serde_json::Value;

use crate::{Args, Date, DateRange, DateTime, Email, Money, Param, ParamType, Phone, Time};

/// The details that a handler takes. Derive it on a struct, or take `()` for none or [`Args`] for untyped ones.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a handler's params",
    note = "put `#[derive(ActionParams)]` on a struct, or take `()` or `Args`"
)]
pub trait ActionParams: Sized + 'static {
    /// The params, in asking order.
    fn params() -> Vec<Param>;

    /// The details in their Rust types, or `None` if one does not fit.
    fn from_args(args: &Args) -> Option<Self>;

    /// The params whose types take fewer values than the session can tell.
    #[doc(hidden)]
    fn vets() -> Vec<(&'static str, Vet)> {
        Vec::new()
    }
}

/// Why a type does not take a value that fits its param.
pub type Vet = fn(&Value) -> Option<&'static str>;

impl ActionParams for () {
    fn params() -> Vec<Param> {
        Vec::new()
    }

    fn from_args(_: &Args) -> Option<Self> {
        Some(())
    }
}

impl ActionParams for Args {
    fn params() -> Vec<Param> {
        Vec::new()
    }

    fn from_args(args: &Args) -> Option<Self> {
        Some(args.clone())
    }
}

/// A type that a param can have. Implement it to add one of your own on top of one of ours.
///
/// ```
/// # use avatar_actions_core::*;
/// # use serde_json::Value;
/// struct SortCode(String);
///
/// impl ParamValue for SortCode {
///     const REFUSAL: Option<&str> = Some("a sort code has six digits");
///
///     fn param(name: &str) -> Param {
///         Param::new(name, ParamType::String)
///     }
///
///     fn from_value(value: &Value) -> Option<Self> {
///         let digits = value.as_str()?.replace(['-', ' '], "");
///         (digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(Self(digits))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a param",
    note = "use `String`, `Email`, `Phone`, `Date`, `Time`, `DateTime`, `DateRange`, `Duration`, `Money`, `bool`, a \
            number, an enum with `#[derive(ActionChoice)]`, a struct with `#[derive(ActionParams)]`, or an `Option` or \
            a `Vec` of one of these"
)]
pub trait ParamValue: Sized {
    /// What the user is told of a value that fits the param but that `from_value` does not take. With these words such
    /// a value is asked for again. Without them, the action fails after the yes.
    const REFUSAL: Option<&'static str> = None;

    /// How many groups lie within one another in it. A struct that holds itself does not compile for this.
    #[doc(hidden)]
    const DEPTH: usize = 0;

    /// Whether it, or a type inside it, has a `REFUSAL`.
    #[doc(hidden)]
    const IS_VETTED: bool = Self::REFUSAL.is_some();

    /// A required param of this type.
    fn param(name: &str) -> Param;

    /// The value that `value` is the wire form of.
    fn from_value(value: &Value) -> Option<Self>;

    /// The `REFUSAL` of the first type in it that does not take its part of `value`.
    #[doc(hidden)]
    fn refusal(value: &Value) -> Option<&'static str> {
        Self::REFUSAL.filter(|_| Self::from_value(value).is_none())
    }
}

impl<T: ParamValue> ParamValue for Vec<T> {
    const DEPTH: usize = T::DEPTH;
    const IS_VETTED: bool = T::IS_VETTED;

    fn param(name: &str) -> Param {
        Param::list(name, T::param("item"))
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_array()?.iter().map(T::from_value).collect()
    }

    fn refusal(value: &Value) -> Option<&'static str> {
        value.as_array()?.iter().find_map(T::refusal)
    }
}

macro_rules! param_values {
    ($($rust:ty => $kind:ident, |$value:ident| $read:expr;)+) => {$(
        impl ParamValue for $rust {
            fn param(name: &str) -> Param {
                Param::new(name, ParamType::$kind)
            }

            fn from_value($value: &Value) -> Option<Self> {
                $read
            }
        }
    )+};
}

param_values! {
    String => String, |value| value.as_str().map(str::to_owned);
    Email => Email, |value| value.as_str()?.parse().ok();
    Phone => Phone, |value| value.as_str()?.parse().ok();
    Date => Date, |value| value.as_str()?.parse().ok();
    Time => Time, |value| value.as_str()?.parse().ok();
    DateTime => DateTime, |value| value.as_str()?.parse().ok();
    DateRange => DateRange, |value| Self::deserialize(value).ok();
    Duration => Duration, |value| value.as_u64().map(Self::from_secs);
    Money => Money, |value| Self::deserialize(value).ok();
    bool => Boolean, |value| value.as_bool();
    f64 => Number, |value| value.as_f64();
}

macro_rules! whole_numbers {
    ($($rust:ty),+) => {$(
        impl ParamValue for $rust {
            fn param(name: &str) -> Param {
                let least = i64::try_from(Self::MIN).unwrap_or(i64::MIN);
                Param::new(name, ParamType::Number).range(least..=i64::try_from(Self::MAX).unwrap_or(i64::MAX))
            }

            fn from_value(value: &Value) -> Option<Self> {
                value.as_i64()?.try_into().ok()
            }
        }
    )+};
}

whole_numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// A param's name with its Rust type. The derive makes one for each field, such as `Demo::SLOT`.
pub struct Field<T> {
    name: Cow<'static, str>,
    read: fn(&Value) -> Option<T>,
    declare: fn(&str) -> Param,
}

impl<T> Field<T> {
    /// The param of this name.
    pub const fn new(name: &'static str) -> Self
    where
        T: ParamValue,
    {
        Self { name: Cow::Borrowed(name), read: T::from_value, declare: T::param }
    }
}

impl Field<Value> {
    /// A param that is known only at run time.
    pub fn untyped(name: impl Into<String>) -> Self {
        Self {
            name: Cow::Owned(name.into()),
            read: |value| Some(value.clone()),
            declare: |name| Param::new(name, ParamType::Json),
        }
    }
}

impl<T> Field<T> {
    /// This param's value in `args`.
    pub fn read(&self, args: &Args) -> Option<T> {
        (self.read)(args.get(self)?)
    }

    #[doc(hidden)]
    pub fn param(&self) -> Param {
        (self.declare)(&self.name)
    }

    /// For an optional param: `Some(None)` if it has no value, and `None` if its value does not fit.
    #[doc(hidden)]
    pub fn read_optional(&self, args: &Args) -> Option<Option<T>> {
        args.get(self).map_or(Some(None), |value| (self.read)(value).map(Some))
    }
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), ..*self }
    }
}

impl<T> fmt::Debug for Field<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.name).finish()
    }
}

impl<T> AsRef<str> for Field<T> {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

/// The greatest of `depths`, for the derive.
pub const fn deepest(depths: &[usize]) -> usize {
    match depths {
        [] => 0,
        [first, rest @ ..] => {
            let others = deepest(rest);
            if *first > others { *first } else { others }
        }
    }
}
