//! One delivery's schema as pydantic 2.14, zod 4.6 and schemars 1.2 write it.

use avatar_actions_core::{
    ActionRegistry, Args, Intent, ParamType, Project, ProjectAction, Stage,
    client::Settings,
    testing::{Conversation, world},
    time::Zone,
    wire::{ClientMessage, Hello},
};

use crate::support::*;

const PYDANTIC: &str = include_str!("pydantic.json");
const ZOD: &str = include_str!("zod.json");
const SCHEMARS: &str = include_str!("schemars.json");

fn project(schema: Value) -> Result<Project, String> {
    let action = ProjectAction::new("deliver", 1, Intent::Edit, "Order a delivery.").schema(schema);
    Project::builder().action(action).build().map_err(|error| error.to_string())
}

/// The user's clock is two hours ahead of UTC.
fn ordering(schema: &str, chat: Conversation) -> Conversation {
    let mut chat = chat.with_project(project(serde_json::from_str(schema).unwrap()).unwrap());
    chat.world().zone = || Zone::new(|_| 7200);
    let offsets = (chat.world().zone)();
    chat.world().set_client(Settings { offsets, ..world::settings() });
    chat.register_all(ActionRegistry::new().sync_handler("deliver", 1, |_: Args| Ok(())));
    chat
}

fn order() -> Value {
    json!({ "email": "ada@example.com", "pickup": THURSDAY, "opens": "09:30:00", "price": 12.5, "speed": "express" })
}

#[test]
fn each_is_filled_by_chat_and_its_handler_gets_what_its_generator_reads() {
    for (schema, pickup, opens, note) in [
        (PYDANTIC, "2026-06-04T14:00:00+02:00", "09:30:00+02:00", Some(&Value::Null)),
        (ZOD, "2026-06-04T12:00:00Z", "09:30:00", Some(&Value::Null)),
        (SCHEMARS, "2026-06-04T14:00:00+02:00", "09:30:00", None),
    ] {
        let mut chat = ordering(schema, Conversation::new());
        for turn in ["order a delivery", "ada@example.com", "Thursday at 2pm", "9:30am", "12.50", "express"] {
            chat.send(turn);
        }
        assert!(
            chat.last_said().contains("Thursday, June 4, 2026 at 2:00 PM") && chat.warnings().is_empty(),
            "{chat:?}"
        );
        chat.send("yes");
        let given = &ran(&chat)[0].1;
        assert_eq!(
            (&given["pickup"], &given["opens"], &given["price"]),
            (&json!(pickup), &json!(opens), &json!(12.5))
        );
        assert_eq!(given.get("note"), note);
    }
}

#[test]
fn a_time_that_names_another_zone_is_read_back_in_the_users_and_rows_are_converted_too() {
    let mut chat = ordering(PYDANTIC, Conversation::new());
    let stops = json!([{ "city": "Leeds", "arrives": "2026-06-04T23:30:00.250Z" }]);
    chat.input(
        "deliver",
        args(order()).with("pickup", "2026-06-04T08:00:00-04:00").with("stops", stops).with("price", "12.50"),
    );
    assert_eq!(chat.detail("pickup"), Some(&json!(THURSDAY)));
    chat.confirm();
    let given = &ran(&chat)[0].1;
    assert_eq!(
        given["stops"],
        json!([{ "city": "Leeds", "arrives": "2026-06-05T01:30:00+02:00", "note": null }])
    );
    assert_eq!(given["price"], "12.50");
}

#[test]
fn look_aheads_at_the_start_of_a_pattern_still_hold() {
    for (code, fits) in [("AB12", true), ("ABCD", false), ("0B12", false), ("AB123", false)] {
        let mut chat = ordering(ZOD, Conversation::new());
        chat.input("deliver", args(order()).with("code", code).with("wait", "P1D"));
        assert_eq!(chat.stage() == Some(Stage::Review), fits, "{code}");
    }
    let with_pattern =
        |pattern| project(json!({ "properties": { "it": { "type": "string", "pattern": pattern } } }));
    for pattern in ["^a(?=b)", "^(?=a)b|c"] {
        assert!(with_pattern(pattern).unwrap_err().contains("pattern"), "{pattern}");
    }
}

#[test]
fn a_model_is_asked_for_the_users_own_time() {
    let mut chat = ordering(ZOD, Conversation::new().with_model());
    chat.send("hello");
    let pickup = &chat.request().tools[0].parameters["properties"]["pickup"];
    assert!(
        pickup.get("pattern").is_none() && pickup["description"].as_str().unwrap().contains("YYYY-MM-DD"),
        "{pickup}"
    );
}

#[test]
fn a_page_of_the_first_release_is_offered_what_it_was() {
    let mut chat = ordering(PYDANTIC, Conversation::new());
    chat.send("hello");
    let declare =
        chat.world().to_session.iter().rfind(|it| matches!(it, ClientMessage::Declare { .. })).cloned();
    chat.world().inject(ClientMessage::Hello(Box::new(Hello { language: "en".into(), ..Hello::default() })));
    chat.world().inject(declare.unwrap());
    chat.input("deliver", Args::new());
    let flow = chat.flow().unwrap();
    assert_eq!(
        (flow.param("pickup").unwrap().kind, flow.param("note").unwrap().required),
        (ParamType::String, true)
    );
}
