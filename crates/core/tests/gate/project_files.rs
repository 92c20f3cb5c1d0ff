//! Reading a project, and what its author is told about a mistake.

use avatar_actions_core::{Intent, ParamType, Project, ProjectAction, offers::Catalog};

use crate::support::*;

const SALES: &str = include_str!("sales.toml");
const HEAD: &str = "format = 1\n[[actions]]\nkey = \"go\"\nversion = 1\ndescription = \"Go.\"\n";

/// All that a session would learn from it.
fn contents(project: &Project) -> Value {
    let pairs = project.keys().into_iter().flat_map(|key| [(key, 1), (key, 2)]);
    let resolved = pairs.filter_map(|(key, version)| project.resolve(key, version).ok());
    resolved.map(|(declaration, contract)| json!([declaration, contract.schema()])).collect()
}

fn action(schema: Value) -> ProjectAction {
    ProjectAction::new("go", 1, Intent::Read, "Go.").schema(schema)
}

fn refusal(schema: Value) -> String {
    Project::builder().action(action(schema)).build().unwrap_err().to_string()
}

#[track_caller]
fn assert_names(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} in: {message}");
}

#[test]
fn toml_json_and_code_give_the_same_project() {
    let schema = json!({ "required": ["to"], "properties": { "to": { "type": "string" } } });
    let toml = format!(
        "{HEAD}intent = \"read\"\nschema.required = [\"to\"]\nschema.properties.to.type = \"string\""
    );
    let entry =
        json!({ "key": "go", "version": 1, "intent": "read", "description": "Go.", "schema": schema });
    let json = json!({ "format": 1, "actions": [entry] }).to_string();

    let built = contents(&Project::builder().action(action(schema)).build().unwrap());
    assert_eq!(built[0][0]["params"][0]["name"], "to");
    assert_eq!(contents(&Project::from_toml(toml).unwrap()), built);
    assert_eq!(contents(&Project::from_json(json).unwrap()), built);
}

#[test]
fn a_file_as_people_save_it_loads_the_same() {
    let clean = contents(&Project::from_toml(SALES).unwrap());
    for saved in [
        format!("\u{feff}{SALES}"),
        SALES.replace('\n', "\r\n"),
        SALES.replace('\n', "  \n\t"),
        SALES.trim_end().to_owned(),
        SALES.replace("version = 1", "version = 1.0"),
        SALES.replace("intent = \"edit\"", "intent = \" Edit\""),
        SALES.replace("\"Find an order by its id.\"", "\"\"\"\n  Find an order\n  by its id.\n\"\"\""),
    ] {
        assert_eq!(contents(&Project::from_toml(saved).unwrap()), clean);
    }
}

#[test]
fn the_manuals_example_loads() {
    let manual = include_str!("../../../../docs/projects.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    assert_eq!(Project::from_toml(example).unwrap().keys(), ["exportReport", "setFilters"]);
}

#[test]
fn a_file_in_another_encoding_is_told_so() {
    let utf16: Vec<u8> = format!("\u{feff}{SALES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_names(Project::from_toml(utf16).unwrap_err(), &["UTF-8"]);
}

#[test]
fn a_mistake_in_a_file_is_told_with_its_line_and_cause() {
    for (rest, parts) in [
        ("intent = \"write\"", ["line 6", "unknown intent \"write\""]),
        ("intent = \"read\"\nneed_yes = true", ["line 7", "unknown field `need_yes`"]),
        ("intent = \"read\"\ntimeout_seconds = 0", ["line 7", "0.001 to 300 seconds"]),
        ("intent = \"read\"\nschema = \"{}\"", ["line 7", "expected a map"]),
        ("intent = \"read\"\nschema.properties.day.const = 2026-06-02", ["`go` version 1", "in quotes"]),
        ("", ["line 2", "missing field `intent`"]),
    ] {
        assert_names(Project::from_toml(format!("{HEAD}{rest}")).unwrap_err(), &parts);
    }
    assert_names(Project::from_json("{\n\"format\": 1,\n}").unwrap_err(), &["line 3", "trailing comma"]);
}

#[test]
fn the_format_is_stated_and_a_later_one_is_refused_as_such() {
    assert_names(Project::from_toml("format = \"1\"").unwrap_err(), &["line 1", "with no quotes"]);
    assert_names(Project::from_toml("").unwrap_err(), &["no `format`"]);
    assert_names(
        Project::from_toml("format = 2\nagents = []").unwrap_err(),
        &["`format` 2", "reads format 1"],
    );
}

#[test]
fn a_mistake_in_an_action_names_its_key_and_version() {
    let named = |key, version, description| ProjectAction::new(key, version, Intent::Read, description);
    for (action, cause) in [
        (named("a.b", 1, "Go."), "`a.b` version 1: a key is"),
        (named("confirm_action", 1, "Go."), "reserved"),
        (named("go", 0, "Go."), "versions start at 1"),
        (named("go", 2, " "), "`go` version 2: it needs a description"),
        (named("go", 1, "Go again."), "defined twice"),
        (named("go", 2, "Go.").timeout(seconds(301)), "300 seconds"),
    ] {
        assert_names(
            Project::builder().action(named("go", 1, "Go.")).action(action).build().unwrap_err(),
            &[cause],
        );
    }
}

#[test]
fn a_mistake_in_a_schema_names_its_place() {
    assert_names(refusal(json!({ "properties": { "to": { "type": "text" } } })), &["/properties/to/type"]);
    assert_names(refusal(json!({ "properties": { "to": { "pattern": "(" } } })), &["/properties/to/pattern"]);
    assert_names(refusal(json!({ "properties": { "to": { "$ref": "#/$defs/page" } } })), &["/$defs/page"]);
    assert_names(refusal(json!({ "required": ["to"] })), &["\"to\"", "`properties`"]);
    assert_names(refusal(json!({ "type": "array" })), &["\"object\""]);
}

#[test]
fn a_reference_out_of_the_schema_is_refused() {
    let own_file = concat!("file://", env!("CARGO_MANIFEST_DIR"), "/tests/gate/sales.toml");
    for target in [own_file, "other.json"] {
        assert_names(refusal(json!({ "properties": { "to": { "$ref": target } } })), &["within the schema"]);
    }
}

#[test]
fn a_schema_may_refer_to_itself() {
    let tree = json!({ "type": "array", "items": { "$ref": "#/properties/tree" } });
    let schema = json!({ "properties": { "tree": tree, "knot": { "$ref": "#/properties/knot" } } });
    let (_, contract) = Project::builder().action(action(schema)).build().unwrap().resolve("go", 1).unwrap();
    assert_eq!(contract.verify(&args(json!({ "tree": [[], [[]]] })), true), Ok(()));
    assert_names(contract.verify(&args(json!({ "tree": [[1]] })), true).unwrap_err(), &["`tree[0][0]`"]);
    assert!(contract.verify(&args(json!({ "knot": 1 })), true).is_err());
}

#[test]
fn a_project_past_a_limit_is_refused() {
    assert_names(Project::from_toml("#".repeat((1 << 20) + 1)).unwrap_err(), &["over 1 MB"]);
    assert_names(refusal(json!({ "description": "x".repeat(16 * 1024) })), &["16 KB"]);
    assert_names(refusal((0..33).fold(json!({}), |inner, _| json!({ "not": inner }))), &["32 levels"]);

    let deep = "[".repeat(100_000);
    assert!(Project::from_toml(format!("{HEAD}schema.enum = {deep}")).is_err());
    assert!(Project::from_toml(format!("{HEAD}schema{} = 1", ".not".repeat(100_000))).is_err());
    assert!(
        Project::from_json(format!(r#"{{"format": 1, "actions": [{{"schema": {{"enum": {deep}"#)).is_err()
    );

    let of_keys = |count| {
        let actions = (0..count).map(|at| ProjectAction::new(&format!("a{at}"), 1, Intent::Read, "Go."));
        actions.fold(Project::builder(), |project, action| project.action(action)).build()
    };
    assert_eq!(of_keys(64).unwrap().keys().len(), 64);
    assert_names(of_keys(65).unwrap_err(), &["64 keys"]);
}

#[test]
fn an_edit_needs_a_yes_whatever_the_file_says() {
    let needs_yes = |top: &str, rest: &str| {
        let project = Project::from_toml(format!("{top}\n{HEAD}{rest}")).unwrap();
        project.resolve("go", 1).unwrap().0.needs_yes()
    };
    assert!(needs_yes("needs_yes = []", "intent = \"edit\"\nneeds_yes = false"));
    assert!(needs_yes("needs_yes = [\"navigate\"]", "intent = \"navigate\"\nneeds_yes = false"));
    assert!(needs_yes("", "intent = \"read\"\nneeds_yes = true"));
    assert!(!needs_yes("needs_yes = [\"navigate\"]", "intent = \"view\""));
}

#[test]
fn an_actions_timeout_comes_before_its_intents() {
    let run_time = |rest: &str| {
        let project = Project::from_toml(format!("timeout_seconds.read = 20\n{HEAD}{rest}")).unwrap();
        project.resolve("go", 1).unwrap().0.run_time().as_millis()
    };
    assert_eq!(run_time("intent = \"read\""), 20_000);
    assert_eq!(run_time("intent = \"read\"\ntimeout_seconds = 1.5"), 1500);
    assert_eq!(run_time("intent = \"view\""), 5000);
}

#[test]
fn properties_become_typed_params() {
    for (property, kind) in [
        (json!({ "type": ["string", "null"] }), ParamType::String),
        (json!({ "type": "string", "format": "email" }), ParamType::Email),
        (json!({ "type": "string", "format": "phone" }), ParamType::Phone),
        (json!({ "type": "string", "format": "date" }), ParamType::Date),
        (json!({ "type": "string", "format": "time-local" }), ParamType::Time),
        (json!({ "type": "string", "format": "date-time-local" }), ParamType::DateTime),
        (json!({ "type": "integer" }), ParamType::Number),
        (json!({ "type": "boolean" }), ParamType::Boolean),
        (json!({ "oneOf": [{ "const": "a", "title": "All" }, { "const": "b" }] }), ParamType::Enum),
        (json!({ "anyOf": [{ "$ref": "#/$defs/size" }, { "type": "null" }] }), ParamType::Enum),
        (json!({ "type": ["string", "number"] }), ParamType::Json),
        (json!({ "type": "array" }), ParamType::Json),
    ] {
        let schema = json!({ "properties": { "it": property }, "$defs": { "size": { "enum": ["s", "m"] } } });
        let project = Project::builder().action(action(schema)).build().unwrap();
        assert_eq!(project.resolve("go", 1).unwrap().0.params[0].kind, kind, "{property}");
    }
}

#[test]
fn a_setting_that_has_slipped_into_a_schemas_table_is_refused() {
    for table in ["schema", "schema.properties", "schema.properties.to"] {
        for (name, value) in [("needs_yes", "true"), ("needs_yes", "[\"read\"]"), ("timeout_seconds", "20")] {
            let file = format!("{HEAD}intent = \"read\"\n[actions.{table}]\n{name} = {value}");
            assert_names(Project::from_toml(file).unwrap_err(), &["`go` version 1", name, "move it"]);
        }
    }
    let param = "intent = \"read\"\nschema.properties.timeout_seconds.type = \"integer\"";
    Project::from_toml(format!("{HEAD}{param}")).unwrap();
}
