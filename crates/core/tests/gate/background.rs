//! Long runs: their progress, and those that leave the gate free.

use avatar_actions_core::{
    ActionContext, ActionDefinition, ActionOutput, LineKind, Stage,
    client::Input,
    testing::{Conversation, ModelAnswer, StandIn},
};

use crate::support::*;

const TOLD: &str = "“Export”: The file is ready.";

fn export(chat: &Conversation, time: u64) -> ActionDefinition {
    let handler = StandIn::new().takes(&chat.clock(), seconds(time)).answers("The file is ready.");
    handler.action("export", "Export the transactions.").background()
}

fn exporting(mut chat: Conversation, time: u64) -> Conversation {
    chat.register_all([export(&chat, time), booking()]);
    chat.input("export", args(json!({})));
    chat.confirm();
    chat
}

#[test]
fn a_handler_reports_its_progress_within_bounds() {
    let mut chat = app([ActionDefinition::lookup("count", "Count.", |(), cx: ActionContext| async move {
        cx.progress(0.4, "March");
        cx.progress(7.0, "");
        cx.progress(f32::NAN, &"a".repeat(500));
        Ok(())
    })]);
    chat.input("count", args(json!({})));
    let reports: Vec<_> = chat.runs()[0].progress.iter().map(|it| (it.fraction, it.words.len())).collect();
    assert_eq!(reports, [(Some(0.4), 5), (Some(1.0), 0), (None, 200)]);
}

#[test]
fn another_action_runs_while_one_is_in_the_background() {
    let mut chat = exporting(Conversation::new(), 40);
    assert_eq!(chat.last_said(), "“Export” is under way. I'll tell you when it's done.");
    chat.send(REQUEST);
    chat.send("yes");
    assert_eq!(chat.last_said(), "Booked.");
    chat.wait(seconds(40));
    assert_eq!((chat.last_said(), outcome(&chat).2), (TOLD, "Booked."));
}

#[test]
fn its_outcome_leaves_a_review_standing() {
    let mut chat = reviewing(exporting(Conversation::new(), 40));
    let shown = chat.flow().cloned().unwrap();
    chat.wait(seconds(40));
    assert_eq!(chat.said()[chat.said().len() - 2..], [TOLD, ASKED_AGAIN]);
    assert_eq!(chat.flow(), Some(&shown));
    chat.send("yes");
    assert_eq!(chat.last_said(), "Booked.");
}

#[test]
fn its_card_follows_it_while_nothing_else_has_begun() {
    let mut chat = exporting(remote(), 3000);
    chat.wait(seconds(2999));
    assert_eq!(chat.stage(), Some(Stage::Running));
    chat.wait(seconds(1));
    assert_eq!((chat.last_said(), outcome(&chat)), (TOLD, (true, false, "The file is ready.")));
}

#[test]
fn after_an_hour_it_is_uncertain() {
    let mut chat = exporting(Conversation::new(), 4000);
    chat.wait(seconds(3600));
    assert_eq!(outcome(&chat), (false, true, "it took too long"));
}

#[test]
fn it_cannot_start_again_until_it_has_ended() {
    let mut chat = exporting(Conversation::new(), 40);
    chat.send("Export the transactions");
    assert_eq!(chat.last_said(), "I'm still working on “Export”. One moment.");
    assert_eq!((chat.runs().len(), chat.stage()), (1, Some(Stage::Running)));
}

#[test]
fn four_run_at_once_and_a_lookup_among_them_holds_up_no_other() {
    let mut chat = Conversation::new();
    let slow = |at| StandIn::new().hangs().lookup(&format!("report_{at}"), "Report.").background();
    chat.register_all((0..5).map(slow).chain([tracking()]));
    (0..5).for_each(|at| _ = chat.input(&format!("report_{at}"), args(json!({}))));
    chat.input("track_order", args(json!({ "order_number": "A-1" })));
    assert_eq!((chat.runs().len(), chat.last_said()), (5, "It has shipped."));
}

#[test]
fn its_outcome_is_told_once_whatever_becomes_of_the_session() {
    let mishaps: [fn(&mut Conversation); 4] = [
        |chat| chat.world().cut(),
        |chat| chat.world().restart(),
        |chat| _ = chat.world().act(Input::Restart),
        |chat| {
            chat.world().is_reachable = false;
            chat.world().restart();
            chat.wait(seconds(10));
            chat.world().is_reachable = true;
        },
    ];
    for (mishap, is_reviewing) in mishaps.into_iter().flat_map(|mishap| [(mishap, true), (mishap, false)]) {
        let mut chat = exporting(remote(), 5);
        if is_reviewing {
            review(&mut chat);
        }
        mishap(&mut chat);
        chat.wait(seconds(60));
        assert_eq!(
            chat.said().iter().filter(|line| line.contains("The file is ready.")).count(),
            1,
            "{chat:?}"
        );
    }
}

#[test]
fn a_model_is_told_that_it_is_under_way_and_later_how_it_ended() {
    let mut chat = Conversation::new().with_model();
    chat.register(export(&chat, 40));
    chat.script(ModelAnswer::new().calls("export", json!({})));
    chat.send("Export it all");
    chat.script(ModelAnswer::new().calls("confirm_action", json!({})));
    chat.send("Yes. Where is your office?");
    chat.wait(seconds(40));
    assert_eq!(chat.last_said(), TOLD);
    chat.send("thanks");
    let seen = chat.model_requests().pop().unwrap().messages.join("\n");
    assert!(seen.contains("under_way") && seen.contains(r#""status":"done""#), "{seen}");
}

#[test]
fn a_result_view_and_the_outcome_get_all_the_data_and_the_session_only_what_fits() {
    let rows = json!(vec!["a row of the statement"; 2000]);
    let output = ActionOutput::words("Here it is.").with_data(&rows);
    let mut chat = app([StandIn::new().answers(output).lookup("statement", "Show it.")]);
    chat.input("statement", args(json!({})));
    assert_eq!(chat.outcome().unwrap().data.as_ref(), Some(&rows));
    assert_eq!(chat.world().results, [("statement".to_owned(), rows)]);
    assert_eq!((chat.runs()[0].data.clone(), chat.world().kinds.last()), (None, Some(&LineKind::Done)));
}
