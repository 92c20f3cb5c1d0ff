//! A wallet, where a wrong amount costs money and an account is called after a verb.

use avatar_actions_core::{Param, ParamType, testing::Conversation};

use crate::kit::{Talk, check_dialogue, check_readings, done, now};

pub fn wallet() -> Conversation {
    let account = Param::choice("account", ["checking", "savings"]);
    let mut chat = Conversation::at(now());
    chat.register(
        done()
            .action("send_payment", "Send money to a contact.")
            .param(Param::new("recipient", ParamType::String))
            .param(Param::new("amount", ParamType::Number))
            .param(account.clone()),
    );
    chat.register(done().lookup("check_balance", "Get the balance of an account.").param(account));
    chat
}

#[test]
fn a_payment_is_understood_however_it_is_put() {
    let table = "
        send 50 bucks to Pat => Pat 50
        pay sam 20 => sam 20
        pay pat lee $1,200.50 for rent => pat lee 1200.5
        send ten pounds fifty to jo => jo 10.5
        transfer Rs 1,50,000 to Priya Raman => Priya Raman 150000
        I want to send 40, no, 45 dollars to Pat => Pat 45";
    check_readings(table, |turn| {
        let chat = wallet().says(&[turn]);
        Some(format!("{} {}", chat.held("recipient")?.as_str()?, chat.held("amount")?).into())
    });
}

#[test]
fn a_new_amount_is_read_back_before_anything_is_paid() {
    let chat = check_dialogue(
        wallet(),
        "> send $40 to Sam
        Which account
        > how much do I have in savings?
        Done. | Which account
        > checking
        Amount: 40. Account: Checking.
        > yes but 45
        Amount: 45.
        > that's too much
        What would you like to change?
        > 15, from savings
        Amount: 15. Account: Savings.
        > yes, double it
        Sorry | shall I go ahead?
        > yes, send it
        Done.",
    );
    assert_eq!(
        chat.ran(),
        ["check_balance(account=savings)", "send_payment(account=savings, amount=15, recipient=Sam)"]
    );
}

#[test]
fn a_remark_is_no_recipient() {
    check_readings("that's too much => ?\nyes but 45 => ?\nhurry up => ?\nmom => mom", |answer| {
        wallet().says(&["send money", answer]).held("recipient")
    });
}

#[test]
fn a_follow_up_goes_to_the_lookup_before_it() {
    let chat = wallet().says(&["whats my checking balance", "and savings?"]);
    assert_eq!(chat.ran(), ["check_balance(account=checking)", "check_balance(account=savings)"]);
}
