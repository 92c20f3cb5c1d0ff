//! Money, periods, durations, lists and groups in a project's schemas.

use avatar_actions_core::{
    ActionRegistry, Consent, Money, ParamType, Project, Stage, Tense,
    testing::Conversation,
    wire::{ClientMessage, Handler, Hello},
};
use serde::Deserialize;

use crate::support::*;

const PROJECT: &str = r#"
    format = 1

    [[actions]]
    key = "invoice"
    version = 1
    intent = "edit"
    description = "Write an invoice."

    [actions.schema]
    required = ["lines", "address"]
    properties.period = { x-type = "daterange", x-past = true }
    properties.terms = { x-type = "duration", maximum = 2592000 }
    properties.kind = { enum = ["goods", "work"], x-aliases = { work = ["labour"] } }
    properties.note = { type = "string", x-verbatim = true }
    properties.tags = { type = "array", items = { type = "string" } }

    [actions.schema.properties.lines]
    type = "array"
    items = { type = "object", required = ["price"], properties.price = { x-type = "money", x-currencies = ["EUR"], x-max = "900" } }

    [actions.schema.properties.address]
    type = "object"
    required = ["street", "city"]
    properties = { street.type = "string", city.type = "string" }
"#;

#[derive(Deserialize)]
struct Invoice {
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    price: Money,
}

fn invoicing() -> Conversation {
    let mut chat = Conversation::new().with_project(Project::from_toml(PROJECT).unwrap());
    chat.register_all(
        ActionRegistry::new().sync_handler("invoice", 1, |it: Invoice| Ok(it.lines[0].price.to_string())),
    );
    chat.input("invoice", args(json!({ "lines": [{ "price": { "amount": "12.5" } }] })));
    chat
}

#[test]
fn a_schema_declares_each_type_and_setting() {
    let chat = invoicing();
    let flow = chat.flow().unwrap();
    let param = |name| flow.param(name).unwrap();
    let kinds = ["lines", "address", "period", "terms"].map(|name| param(name).kind);
    assert_eq!(kinds, [ParamType::List, ParamType::Group, ParamType::DateRange, ParamType::Duration]);
    assert_eq!((param("period").tense, param("note").verbatim), (Tense::Past, true));
    assert_eq!(param("kind").aliases[1], ["labour"]);
    assert_eq!(flow.consent, Consent::Plain);
    assert!(chat.warnings().is_empty(), "{chat:?}");
}

#[test]
fn a_projects_group_is_asked_for_field_by_field_and_its_money_reaches_the_handler() {
    let mut chat = invoicing();
    chat.input("invoice", args(json!({ "address": { "street": "5 Mill Lane" } })));
    assert_eq!(chat.last_said(), "Address: What's the city?");
    chat.input("invoice", args(json!({ "address": { "city": "Leeds" } })));
    chat.confirm();
    assert_eq!(chat.last_said(), "12.50 EUR");
}

#[test]
fn a_projects_money_keeps_to_its_currencies_and_bounds() {
    for price in [json!({ "amount": "900.01" }), json!({ "amount": "5", "currency": "USD" })] {
        let mut chat = invoicing();
        chat.input("invoice", args(json!({ "lines": [{ "price": price }] })));
        assert_eq!(chat.detail("lines").unwrap()[0]["price"]["amount"], "12.50");
    }
}

#[test]
fn a_list_or_a_group_of_the_first_release_still_takes_all_that_its_schema_allows() {
    let mut chat = invoicing();
    let address = json!({ "street": "", "city": "Leeds", "floor": 3 });
    chat.input("invoice", args(json!({ "address": address, "tags": [] })));
    assert_eq!((chat.stage(), chat.detail("address")), (Some(Stage::Review), Some(&address)));
    assert!(chat.last_said().contains("Floor 3"), "{chat:?}");
}

#[test]
fn money_without_currencies_is_refused_at_load_and_a_misspelt_type_is_a_warning() {
    let error = Project::from_toml(PROJECT.replace(r#"x-currencies = ["EUR"], "#, "")).unwrap_err();
    assert!(error.to_string().contains("property `price`: money needs 1 to 20 `x-currencies`"), "{error}");
    let warnings = Project::from_toml(PROJECT.replace("daterange", "date-range")).unwrap().warnings();
    assert!(warnings[0].contains(r#"did you mean "daterange""#), "{warnings:?}");
}

#[test]
fn a_page_of_the_first_release_is_not_given_a_type_that_it_cannot_show() {
    let mut chat = invoicing();
    chat.world().inject(ClientMessage::Hello(Box::new(Hello { language: "en".into(), ..Hello::default() })));
    let handlers = vec![Handler { serial: 1, key: "invoice".into(), version: 1, subject: None }];
    chat.world().inject(ClientMessage::Declare { actions: Vec::new(), handlers });
    assert_eq!(chat.warnings(), ["project action `invoice` is unavailable: the page is too old for `list`"]);
}
