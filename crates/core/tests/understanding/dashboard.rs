//! A dashboard that is driven by a project's actions.

use avatar_actions_core::{ActionRegistry, Intent, Project, ProjectAction, testing::Conversation};
use serde_json::{Value, json};

use crate::kit::{Talk, check_dialogue, check_readings, now};

fn dashboard() -> Conversation {
    let filters = json!({ "quarter": { "enum": ["Q1", "Q2", "Q3", "Q4"] }, "region": { "enum": ["EMEA", "APAC", "AMER"] } });
    let needing = |name: &str, schema: Value| json!({ "properties": { name: schema }, "required": [name] });
    let actions = [
        (
            "navigate",
            Intent::Navigate,
            "Open one of the app's pages.",
            needing("page", json!({ "enum": ["home", "sales"] })),
        ),
        (
            "setFilters",
            Intent::View,
            "Filter the sales table by quarter and region.",
            json!({ "properties": filters }),
        ),
        (
            "prefillNote",
            Intent::View,
            "Put text in the note box, unsaved.",
            needing("text", json!({ "type": "string" })),
        ),
        (
            "exportReport",
            Intent::Edit,
            "Export the sales report.",
            needing("format", json!({ "enum": ["csv", "pdf"] })),
        ),
    ];
    let (mut project, mut handlers) = (Project::builder(), ActionRegistry::new());
    for (key, intent, description, schema) in actions {
        project = project.action(ProjectAction::new(key, 1, intent, description).schema(schema));
        handlers = handlers.sync_handler(key, 1, |_: Value| Ok("Done."));
    }
    let mut chat = Conversation::at(now()).with_project(project.build().expect("a valid project"));
    chat.register_all(handlers);
    chat
}

#[test]
fn what_changes_nothing_stored_runs_with_no_read_back() {
    let chat =
        check_dialogue(dashboard(), "> open the sales page\nDone.\n> show me Q3 for the EMEA region\nDone.");
    assert_eq!(chat.ran(), ["navigate(page=sales)", "setFilters(quarter=Q3, region=EMEA)"]);
}

#[test]
fn a_request_is_understood_however_it_is_put() {
    let table = "
        go to sales => navigate(page=sales)
        take me home => navigate(page=home)
        back to the home page please => navigate(page=home)
        show me the sales page => navigate(page=sales)
        switch to the sales tab => navigate(page=sales)
        Q2 => setFilters(quarter=Q2)
        filter by apac => setFilters(region=APAC)
        show sales for q 4 in amer => setFilters(quarter=Q4, region=AMER)
        how did EMEA do in Q1? => setFilters(quarter=Q1, region=EMEA)
        show the third quarter => setFilters(quarter=Q3)
        quarter two for APAC => setFilters(quarter=Q2, region=APAC)
        switch from Q1 to Q2 => setFilters(quarter=Q2)
        clear the filters => setFilters()
        add a note saying Q3 sales look weak in EMEA => prefillNote(text=Q3 sales look weak in EMEA)
        note: export this on Friday => prefillNote(text=export this on Friday)
        write \"call Pat\" in the note => prefillNote(text=call Pat)
        make a note to call Pat and Kim => prefillNote(text=call Pat and Kim)
        prefill the note with great quarter => prefillNote(text=great quarter)
        open the sales page and show Q3 for EMEA => navigate(page=sales) setFilters(quarter=Q3, region=EMEA)
        go to sales, filter to Q3, then add a note saying up and up => navigate(page=sales) setFilters(quarter=Q3) prefillNote(text=up and up)
        show Q3 and EMEA => setFilters(quarter=Q3, region=EMEA)
        take me to the homepage => navigate(page=home)
        note down call Pat => prefillNote(text=call Pat)
        everything except APAC => ?
        show Q1 or Q2 => ?
        don't open the sales page => ?
        what is a quarter? => ?
        show me Q5 => ?
        filter by region => ?";
    check_readings(table, |turn| {
        Some(dashboard().says(&[turn]).ran().join(" ")).filter(|runs| !runs.is_empty()).map(Into::into)
    });
}

#[test]
fn a_missing_detail_is_asked_for() {
    let chat = check_dialogue(
        dashboard(),
        "> open the settings page
        Which page
        > sales
        Done.
        > add a note
        What's the text?
        > Open the Q3 report?
        Done.
        > filter by region
        Which region
        > apac
        Done.",
    );
    let runs = ["navigate(page=sales)", "prefillNote(text=Open the Q3 report?)", "setFilters(region=APAC)"];
    assert_eq!(chat.ran(), runs);
}

#[test]
fn an_export_waits_for_its_yes_while_the_view_changes() {
    let chat = check_dialogue(
        dashboard(),
        "> download the sales report
        Which format
        > as a PDF
        Shall I go ahead?
        > wait, show me Q4 first
        Done. | shall I go ahead?
        > csv instead
        Shall I go ahead?
        > yes
        Done.",
    );
    assert_eq!(chat.ran(), ["setFilters(quarter=Q4)", "exportReport(format=csv)"]);
}

#[test]
fn a_follow_up_keeps_the_filters_that_it_does_not_name() {
    let chat = dashboard().says(&[
        "show Q3",
        "and for EMEA",
        "what about Q4?",
        "remove the region filter",
        "show APAC",
    ]);
    let filters =
        ["quarter=Q3", "quarter=Q3, region=EMEA", "quarter=Q4, region=EMEA", "quarter=Q4", "region=APAC"];
    assert_eq!(chat.ran(), filters.map(|filters| format!("setFilters({filters})")));
}

#[test]
fn several_requests_are_heard_while_a_question_is_open() {
    let chat = dashboard().says(&["open a page", "open the sales page and filter by AMER"]);
    assert_eq!(chat.ran(), ["navigate(page=sales)", "setFilters(region=AMER)"]);
}
