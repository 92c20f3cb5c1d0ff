//! A project's actions with an app's handlers.

use avatar_actions_core::{
    ActionDefinition, ActionError, ActionRegistry, ErrorCode, Project, Stage,
    testing::{Conversation, StandIn},
};

use crate::support::*;

fn sales() -> Project {
    Project::from_toml(include_str!("sales.toml")).unwrap()
}

fn handlers() -> ActionRegistry {
    ActionRegistry::new()
        .sync_handler("navigate", 1, |page: Value| Ok(json!({ "landedOn": page["to"] })))
        .sync_handler("setFilters", 2, |_: Value| Ok(json!({ "resultCount": 12 })))
        .handler("findOrder", 1, |_: Value, _| async { Err::<(), _>(ActionError::new("it may be archived")) })
        .handler("exportReport", 1, |(), _| async { Ok("Sent.") })
        .handler("createQuote", 1, |(), _| async { Ok(json!({ "quoteId": 7 })) })
}

fn dashboard(handlers: impl IntoIterator<Item = ActionDefinition>) -> Conversation {
    let mut chat = Conversation::new().with_project(sales());
    chat.register_all(handlers);
    chat
}

fn quote() -> Value {
    json!({
        "customer": { "name": "Acme", "isPartner": true },
        "lines": [{ "product": "desk", "quantity": 2 }, { "product": "chair", "quantity": 8 }],
    })
}

#[test]
fn the_built_in_assistant_fills_scalars_and_enums_with_no_read_back() {
    let mut chat = dashboard(handlers());
    chat.send("open the sales page");
    chat.send("show me Q3 for the EMEA region");
    chat.send("find order A-1042");
    let expected = [
        ("navigate", json!({ "to": "sales" })),
        ("setFilters", json!({ "quarter": "Q3", "region": "EMEA" })),
        ("findOrder", json!({ "orderId": "A-1042" })),
    ];
    assert_eq!(ran(&chat), expected, "{chat:?}");
    assert!(chat.reports().iter().all(|flow| flow.stage != Stage::Review));
    assert!(chat.warnings().is_empty());
}

#[test]
fn an_edit_is_collected_in_the_order_of_required_and_read_back() {
    let mut chat = dashboard(handlers());
    chat.send("export the report");
    assert_eq!(chat.asked(), Some("to"));
    chat.send("ada@example.com");
    chat.send("pdf");
    assert_eq!(
        chat.last_said(),
        "Email the report. Recipient: ada@example.com. Format: Pdf. Shall I go ahead?"
    );
    assert!(chat.runs().is_empty());
    chat.send("yes");
    assert_eq!(ran(&chat), [("exportReport", json!({ "to": "ada@example.com", "format": "pdf" }))]);
}

#[test]
fn a_nested_edit_is_read_back_in_words() {
    let mut chat = dashboard(handlers());
    chat.input("createQuote", args(quote()));
    assert_eq!(
        chat.last_said(),
        "Create quote. Customer: Is partner yes, Name Acme. \
         Lines: (Product desk, Quantity 2), (Product chair, Quantity 8). Shall I go ahead?"
    );
    chat.confirm();
    assert_eq!(ran(&chat), [("createQuote", quote())]);
}

#[test]
fn args_that_break_the_schema_never_reach_a_review_or_a_handler() {
    for (key, details, cause) in [
        ("setFilters", json!({}), "at least 1 properties"),
        ("setFilters", json!({ "quarter": "Q5" }), "one of: Q1"),
        ("setFilters", json!({ "top": 51 }), "from 1 to 50"),
        ("setFilters", json!({ "top": 5, "secret": 1 }), "no param `secret`"),
        ("findOrder", json!({ "orderId": "private" }), "`orderId` must match"),
        ("createQuote", json!({ "lines": [{ "product": "desk", "quantity": 0 }] }), "`lines[0].quantity`"),
        ("createQuote", json!({ "customer": { "name": "A", "private": 1 } }), "only the schema's properties"),
    ] {
        let mut chat = dashboard(handlers());
        chat.input(key, args(details));
        let message = &chat.errors()[0].message;
        assert!(message.contains(cause) && !message.contains("private"), "{message}");
        assert!(chat.runs().is_empty() && chat.flow().is_none());
    }
}

#[test]
fn args_that_do_not_fit_the_handlers_type_do_not_run_it() {
    let handler = ActionDefinition::for_project_sync("navigate", 1, |_: Option<Vec<u8>>| Ok("Opened."));
    let mut chat = dashboard([handler]);
    chat.input("navigate", args(json!({ "to": "home" })));
    assert_eq!(chat.outcome().unwrap().message, "the details did not match what that action needs");
}

#[test]
fn two_builds_use_their_own_versions_of_one_project() {
    let project = sales();
    let properties = [1, 2].map(|version| {
        let mut chat = with_model(Conversation::new().with_project(project.clone()));
        chat.register(ActionDefinition::for_project_sync("setFilters", version, |()| Ok(())));
        chat.send("show me Q3");
        let properties = chat.request().tools[0].parameters["properties"].as_object().unwrap().len();
        chat.answer([call("setFilters", json!({ "quarter": "Q3" }))]);
        assert_eq!(chat.runs().len(), 1);
        properties
    });
    assert_eq!(properties, [1, 3]);
}

#[test]
fn only_matching_pairs_are_offered_and_the_rest_are_warned_of_once() {
    let handlers = ActionRegistry::new()
        .sync_handler("navigate", 1, |()| Ok(()))
        .sync_handler("setFilters", 3, |()| Ok(()))
        .sync_handler("print", 1, |()| Ok(()));
    let mut chat = with_model(dashboard(handlers));
    chat.send("hello");
    assert_eq!(chat.tools(), ["navigate"]);
    chat.register(StandIn::new().lookup("weather", "Tell the weather."));

    let warned = |part| chat.warnings().iter().filter(|warning| warning.contains(part)).count();
    assert_eq!(warned("`setFilters` is unavailable: its handler is version 3, and the project has 1, 2"), 1);
    assert_eq!(warned("`print` is unused"), 1);
    assert_eq!(warned("it has no handler"), 3);
}

#[test]
fn a_call_of_an_unknown_key_is_answered() {
    let mut chat = with_model(dashboard(handlers()));
    chat.send("print it");
    chat.answer([call("print", json!({}))]);
    assert_eq!(
        chat.results(),
        [json!({ "status": "not_run", "reason": "no such action is available right now" })]
    );
}

#[test]
fn several_calls_run_in_order_and_the_model_narrates_their_data() {
    let mut chat = with_model(dashboard(handlers()));
    let clock = chat.clock();
    chat.register(ActionDefinition::for_project("navigate", 1, move |(), _| async move {
        clock.sleep(seconds(1)).await;
        Ok(json!({ "landedOn": "sales" }))
    }));
    chat.send("show me Q3 for the EMEA region");
    chat.answer([call("navigate", json!({ "to": "sales" })), call("setFilters", json!({ "quarter": "Q3" }))]);
    assert_eq!(chat.runs().len(), 1);
    chat.wait(seconds(1));

    let data: Vec<_> = chat.results().iter().map(|result| result["data"].clone()).collect();
    assert_eq!(data, [json!({ "landedOn": "sales" }), json!({ "resultCount": 12 })]);
    chat.answer([text("There are 12 deals.")]);
    assert_eq!(chat.said(), ["There are 12 deals."]);
}

#[test]
fn a_failure_reaches_the_model_which_can_try_another_way() {
    let mut chat = with_model(dashboard(handlers()));
    chat.send("where is order A-1?");
    chat.answer([call("findOrder", json!({ "orderId": "A-1" }))]);
    assert_eq!(
        chat.results(),
        [json!({ "action": "findOrder", "status": "failed", "message": "it may be archived" })]
    );
    chat.answer([call("navigate", json!({ "to": "sales" }))]);
    assert_eq!(chat.runs()[1].name, "navigate");
}

#[test]
fn the_model_hears_why_its_args_break_the_schema() {
    let mut chat = with_model(dashboard(handlers()));
    chat.send("filter it");
    chat.answer([call("setFilters", json!({}))]);
    assert_eq!(chat.results()[0]["reason"], "the arguments must have at least 1 properties");
    assert!(chat.runs().is_empty());
}

#[test]
fn an_edits_data_reaches_the_model_after_the_yes() {
    let mut chat = with_model(dashboard(handlers()));
    chat.send("quote Acme, a partner, for 2 desks and 8 chairs");
    chat.answer([call("createQuote", quote()), confirm_call()]);
    assert!(chat.runs().is_empty());
    chat.send("yes");
    assert!(chat.notes()[0].contains(r#""quoteId":7"#));
}

#[test]
fn text_invented_inside_a_nested_edit_is_dropped() {
    let mut chat = with_model(dashboard(handlers()));
    chat.send("make a quote for 2 desks and 8 chairs");
    chat.answer([call("createQuote", quote())]);
    assert_eq!(chat.asked(), Some("customer"));
    assert_eq!(chat.detail("lines"), Some(&quote()["lines"]));
}

#[test]
fn each_intent_has_its_own_time() {
    for (key, version, details, time) in [
        ("navigate", 1, json!({ "to": "home" }), 5),
        ("setFilters", 2, json!({ "top": 3 }), 5),
        ("findOrder", 1, json!({ "orderId": "A-1" }), 12),
        ("createQuote", 1, quote(), 30),
    ] {
        let handler = ActionDefinition::for_project_sync(key, version, |()| Ok(()));
        let mut chat = dashboard([StandIn::new().hangs().replacing(handler)]);
        chat.input(key, args(details));
        chat.confirm();
        chat.wait(seconds(time - 1));
        assert_eq!(chat.stage(), Some(Stage::Running), "{key}");
        chat.wait(seconds(1));
        let outcome = chat.outcome().unwrap();
        assert_eq!((outcome.message.as_str(), outcome.uncertain), ("it took too long", key == "createQuote"));
    }
}

#[test]
fn a_page_cannot_redeclare_a_projects_key() {
    let mut chat = dashboard([StandIn::new().lookup("navigate", "Go anywhere.")]);
    chat.input("navigate", args(json!({})));
    assert_eq!(chat.errors()[0].code, ErrorCode::InvalidInput);
    assert!(chat.errors()[0].message.contains("the project defines this key"));
    assert!(chat.runs().is_empty());
}

#[test]
fn handlers_do_not_count_towards_a_pages_eight_actions() {
    let mut chat = with_model(dashboard(handlers()));
    chat.register_all((0..8).map(|at| StandIn::new().lookup(&format!("look_{at}"), "Look.")));
    chat.send("hello");
    assert!(chat.errors().is_empty());
    assert_eq!(chat.tools().len(), 5 + 8 + ["confirm_action", "cancel_action"].len());
}

#[test]
fn a_page_cannot_push_out_a_handler() {
    let mut chat = dashboard(handlers());
    chat.register(StandIn::new().lookup("navigate", "Go anywhere."));
    assert_eq!(codes(&chat), [ErrorCode::InvalidInput]);
    chat.send("open the sales page");
    assert_eq!(chat.runs()[0].data, Some(json!({ "landedOn": "sales" })));
}

#[test]
fn a_key_goes_back_to_the_providers_handler_when_a_hook_leaves() {
    let mut chat = dashboard(handlers());
    let hook = || ActionDefinition::for_project_sync("setFilters", 2, |()| Ok("From the hook."));
    let (first, second) = (chat.register(hook()), chat.register(hook()));
    chat.unregister(first);
    chat.send("show me Q3");
    assert_eq!(chat.last_said(), "From the hook.");
    chat.unregister(second);
    chat.send("show me Q4");
    assert_eq!(chat.runs()[1].data, Some(json!({ "resultCount": 12 })));
}
