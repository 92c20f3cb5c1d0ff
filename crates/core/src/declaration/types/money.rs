//! Amounts of money. One that does not fit is refused with its cause, and never converted or rounded.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Editor, Grounding, Param, Problem, TypeRules, bounds_in_words, described, is_blank, problem, text_in,
    within_bounds,
};
use crate::{
    Decimal, Money,
    declaration::validate::{repeats, require},
    limits, numeral,
    phrase::{Phrase, formatted},
};

pub struct Amount;

/// The currency that `value` names, or else the param's first.
fn currency<'a>(param: &'a Param, value: &Value) -> Result<&'a str, Problem> {
    let named = text_in(&value["currency"]).unwrap_or_default();
    let is_it = |code: &&String| is_blank(&value["currency"]) || code.eq_ignore_ascii_case(&named);
    param.currencies.iter().find(is_it).map(String::as_str).ok_or_else(|| {
        Problem::from(Phrase::new("problem.currency").with("currencies", param.currencies.clone()))
            .under("currency")
    })
}

fn fitting(param: &Param, amount: Decimal, currency: &str) -> Result<Money, Problem> {
    let money = Money::new(amount, currency).map_err(|why| match why {
        Money::TOO_FINE => too_fine(currency),
        _ => problem("problem.amount"),
    })?;
    if param.min.is_none() && amount <= Decimal::ZERO {
        return Err(problem("problem.positive"));
    }
    let worded = |bound: Decimal| match Money::new(bound, currency) {
        Ok(bound) => formatted("money", bound),
        Err(_) => format!("{bound} {currency}").into(),
    };
    within_bounds(param, |bound| amount.cmp(&bound), worded).map(|()| money)
}

fn too_fine(currency: &str) -> Problem {
    let least = Money::from_minor_units(1, currency).map_or(Value::Null, |least| formatted("money", least));
    Phrase::new("problem.fraction").with("least", least).into()
}

impl TypeRules for Amount {
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem> {
        // A JSON number is taken as it is written. One that a float has spoilt has too many digits to pass.
        let digits = text_in(&value["amount"]).or(value["amount"].as_number().map(ToString::to_string));
        let amount = digits.and_then(|digits| Decimal::from_str_exact(&digits).ok());
        let currency = currency(param, value)?;
        let money =
            amount.ok_or_else(|| problem("problem.amount")).and_then(|it| fitting(param, it, currency));
        money.map(Value::from).map_err(|problem| problem.under("amount"))
    }

    fn expectation(&self, param: &Param) -> String {
        let sign = if param.min.is_none() { " above zero" } else { "" };
        let (currencies, bounds) = (param.currencies.join(" or "), bounds_in_words(param));
        format!("an amount{sign} in {currencies}{bounds}, exactly as given: never converted or rounded")
    }

    fn validate(&self, Param { currencies, .. }: &Param) -> Result<(), &'static str> {
        let is_code = |code: &String| Money::from_minor_units(0, code).is_ok_and(|it| it.currency() == code);
        require((1..=limits::CHOICES).contains(&currencies.len()), "money needs 1 to 20 `currencies`")?;
        require(currencies.iter().all(is_code), "a currency is an ISO 4217 code in capitals, such as EUR")?;
        require(!repeats(currencies), "a currency is listed twice")
    }

    fn ability(&self) -> Option<&'static str> {
        Some("money")
    }

    /// The currency has no `enum`, or a model would put a listed one in place of the one that the user said.
    fn schema(&self, param: &Param) -> Value {
        let properties = json!({
            "amount": { "type": "string", "description": "Digits with a decimal point, such as 1250.50" },
            "currency": { "type": "string", "description": "An ISO 4217 code. Leave it out if the user named none." },
        });
        described(json!({ "type": "object", "properties": properties, "required": ["amount"] }), param)
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted("money", value.clone())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Money
    }

    fn draft(&self, param: &Param, value: Option<&Value>, locale: &str) -> Value {
        match value.and_then(|value| Money::deserialize(value).ok()) {
            Some(money) => {
                json!({ "amount": numeral::write(money.amount(), locale), "currency": money.currency() })
            }
            None => json!({ "amount": "", "currency": param.currencies.first() }),
        }
    }

    fn read(&self, param: &Param, draft: &Value, locale: &str) -> Result<Value, Problem> {
        let Some(text) = text_in(&draft["amount"]) else { return self.accept(param, draft) };
        let currency = currency(param, draft)?;
        // An amount is often pasted with its currency. Any other than the chosen one leaves no number.
        let sign =
            iso_currency::Currency::from_code(currency).map(|it| it.symbol().symbol).unwrap_or_default();
        let digits = text.to_uppercase().replacen(currency, "", 1).replacen(&sign.to_uppercase(), "", 1);
        let money = numeral::exact(digits.trim(), locale).ok_or_else(|| problem("problem.amount")).and_then(
            |amount| {
                let money = fitting(param, amount, currency)?;
                // "1.250" may be meant as a thousand and more, so its zero does not make it 1.25.
                if amount.scale() > money.amount().scale().max(2) {
                    Err(too_fine(currency))
                } else {
                    Ok(money)
                }
            },
        );
        money.map(Value::from).map_err(|problem| problem.under("amount"))
    }

    fn is_blank(&self, _: &Param, draft: &Value) -> bool {
        is_blank(draft) || draft.is_object() && is_blank(&draft["amount"])
    }

    fn grounding(&self) -> Grounding {
        Grounding::Stated
    }
}
