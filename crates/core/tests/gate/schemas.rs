//! Schemas that are costly to check against, or that check less than their author meant.

use avatar_actions_core::{
    ActionRegistry, Consent, Intent, Project, ProjectAction, Stage,
    client::{Delivery, Input},
    testing::Conversation,
    wire::{Run, SessionMessage},
};

use crate::support::*;

fn action(schema: Value) -> ProjectAction {
    ProjectAction::new("save", 1, Intent::Edit, "Save it.").schema(schema)
}

fn serving(action: ProjectAction) -> Conversation {
    let mut chat = Conversation::new().with_project(Project::builder().action(action).build().unwrap());
    chat.register_all(ActionRegistry::new().sync_handler("save", 1, |_: Value| Ok(())));
    chat
}

/// Whether the value is taken. One that is not must be refused for its cost.
fn takes(schema: &Value, value: Value) -> bool {
    let mut chat = serving(action(schema.clone()));
    chat.input("save", args(json!({ "it": value })));
    assert!(chat.errors().iter().all(|error| error.message.contains("too long to check")), "{chat:?}");
    chat.stage() == Some(Stage::Review)
}

#[test]
fn a_schema_that_refers_to_itself_takes_only_what_can_be_checked_soon() {
    for reference in ["#/$defs/rule", "#rule", "#/%24defs/rule"] {
        let operator = |name| {
            let inner = json!({ "type": "array", "items": { "$ref": reference } });
            json!({ "type": "object", "required": ["op"], "properties": { "op": { "const": name }, "of": inner } })
        };
        let rule = json!({ "$anchor": "rule", "oneOf": [operator("and"), operator("or"), operator("not")] });
        let schema = json!({ "properties": { "it": { "$ref": reference } }, "$defs": { "rule": rule } });
        let nested =
            |depth| (0..depth).fold(json!({ "op": "or" }), |inner, _| json!({ "op": "not", "of": [inner] }));
        assert!(takes(&schema, nested(5)) && !takes(&schema, nested(15)), "{reference}");
    }
}

#[test]
fn a_pattern_takes_only_text_that_can_be_matched_soon() {
    let of =
        |keyword: &str, value: &str| json!({ "properties": { "it": { "type": "string", keyword: value } } });
    let wide = of("pattern", "(?:[ab]{1,100}){1,100}$");
    assert!(takes(&wide, json!("ab")) && !takes(&wide, json!("ab".repeat(2000))));
    assert!(takes(&of("pattern", "^[ab]{1,4000}$"), json!("ab".repeat(2000))));
    let regex = of("format", "regex");
    assert!(takes(&regex, json!(r"^\d+-\w+$")) && !takes(&regex, json!(r"\w".repeat(2000))));
}

#[test]
fn a_misspelt_keyword_or_format_is_named() {
    let schema = json!({
        "requried": ["to"],
        "properties": { "to": { "format": "e-mail", "min_length": 3 }, "n": { "format": "uint32", "nullable": true } },
    });
    let warnings = Project::builder().action(action(schema.clone())).build().unwrap().warnings();
    let meant: Vec<_> = warnings.iter().filter_map(|warning| warning.split("did you mean ").nth(1)).collect();
    assert_eq!(meant, [r#""required"?"#, r#""minLength"?"#, r#""email"?"#]);
    let mut chat = serving(action(schema));
    chat.send("hello");
    assert_eq!(chat.warnings(), warnings);
}

#[test]
fn a_value_that_only_the_session_refuses_is_answered_in_words() {
    let schema = json!({ "required": ["code"], "properties": { "code": { "type": "string", "pattern": "^[A-Z]+$" } } });
    let mut chat = serving(action(schema));
    chat.input("save", args(json!({})));
    chat.input("save", args(json!({ "code": "abc" })));
    assert_eq!(chat.said()[1..], ["Sorry, that one can't be used.", "What's the code?"]);
    assert_eq!(chat.world().delivery, Delivery::Refused);
}

#[test]
fn the_client_runs_a_projects_edit_only_as_it_was_reviewed() {
    let schema = json!({ "properties": { "amount": { "type": "number" } } });
    for has_review in [false, true] {
        let mut chat = serving(action(schema.clone()));
        chat.send("hello");
        if has_review {
            chat.input("save", args(json!({ "amount": 1 })));
        }
        let action_id = chat.flow().map(|flow| flow.action_id.clone()).unwrap_or_default();
        let (name, args) = ("save".into(), args(json!({ "amount": 9 })));
        let run = Run {
            call_id: "forged".into(),
            action_id,
            name,
            serial: 1,
            args,
            timeout_ms: 1000,
            receipt: None,
            agreed: None,
        };
        chat.world().act(Input::Received(SessionMessage::Run(run)));
        assert!(chat.runs().is_empty(), "{chat:?}");
    }
}

#[test]
fn a_project_sets_the_consent_of_its_actions() {
    let file = "format = 1\n[[actions]]\nkey = 'save'\nversion = 1\nintent = 'view'\ndescription = 'Save.'\n";
    let project = Project::from_toml(format!("{file}consent = 'Button'")).unwrap();
    let mut from_file = Conversation::new().with_project(project);
    from_file.register_all(ActionRegistry::new().sync_handler("save", 1, |_: Value| Ok(())));
    for mut chat in [from_file, serving(action(json!({})).consent(Consent::Button))] {
        chat.input("save", args(json!({})));
        chat.send("yes");
        assert!(chat.runs().is_empty());
        chat.confirm();
        assert_eq!(chat.runs().len(), 1);
    }
    let error = Project::from_toml(format!("{file}consent = 'buton'")).unwrap_err();
    assert!(error.to_string().contains("expected natural, plain or button"));
}
