//! The server's signed word that the user has agreed.

use std::{cell::RefCell, rc::Rc};

use avatar_actions_core::{ActionDefinition, Args, Param, ParamType, Prepared};
use avatar_actions_server::{Agreement, ReceiptError, ReceiptKey};
use serde_json::json;

use crate::harness::*;

const RECEIPT_SECRET: &str = "fedcba9876543210fedcba9876543210";

fn key() -> ReceiptKey {
    ReceiptKey::new(RECEIPT_SECRET).unwrap()
}

/// What the handlers of a payment of 40 and of a lookup get from `receipt()`.
async fn receipts(site: &Site) -> Vec<Option<String>> {
    let seen = Rc::<RefCell<Vec<_>>>::default();
    let note = {
        let seen = seen.clone();
        move |_: Args, context: avatar_actions_core::ActionContext| {
            seen.borrow_mut().push(context.receipt().map(str::to_owned));
            async { Ok(()) }
        }
    };
    let mut page = site.page("rules");
    let pay =
        ActionDefinition::new("pay", "Pay.", note.clone()).param(Param::new("amount", ParamType::Number));
    page.register(pay.prepare(|_: Args| async { Ok(Prepared::new(()).row("Fee", "none")) }));
    page.register(ActionDefinition::lookup("balance", "Show the balance.", note));
    page.fill("pay", json!({ "amount": 40 })).await;
    page.confirm().await;
    page.fill("balance", json!({})).await;
    seen.take()
}

#[tokio::test(start_paused = true)]
async fn a_receipt_verifies_for_its_action_and_its_details_alone() {
    let site = Site::with(|builder, _| builder.receipt_key(key())).await;
    let [Some(receipt), None] = &receipts(&site).await[..] else { panic!("only a yes has a receipt") };
    let verify = |receipt: &str, action, args| key().verify_at(receipt, action, &args, site.clock.time());
    let agreed = verify(receipt, "pay", json!({ "amount": 40.0, "note": null })).unwrap();
    assert_eq!((&*agreed.principal, &*agreed.avatar, &*agreed.zone), ("ada", "rules", "UTC"));
    assert_eq!((agreed.consent, &*agreed.rows[0].label), (Agreement::Button, "Fee"));

    for other in [
        json!({ "amount": 41 }),
        json!({ "amount": "40" }),
        json!({ "amount": 40, "to": "Eve" }),
        json!({}),
        json!(null),
    ] {
        assert_eq!(verify(receipt, "pay", other).err(), Some(ReceiptError::OtherArgs));
    }
    let args = json!({ "amount": 40 });
    assert_eq!(verify(receipt, "refund", args.clone()).err(), Some(ReceiptError::OtherAction));
    let session_token = sign(json!({ "sub": "ada", "avatar": "rules", "exp": START + 60 }), RECEIPT_SECRET);
    for forged in ["", &receipt[..receipt.len() - 2], &session_token, &"a".repeat(100_000)] {
        assert_eq!(verify(forged, "pay", args.clone()).err(), Some(ReceiptError::Invalid));
    }
    let by_other_key = ReceiptKey::random().unwrap().verify_at(receipt, "pay", &args, site.clock.time());
    assert_eq!(by_other_key.err(), Some(ReceiptError::Invalid));
    assert_eq!(
        key().verify_at(receipt, "pay", &args, site.clock.time() + seconds(331)).err(),
        Some(ReceiptError::Expired)
    );
}

#[tokio::test(start_paused = true)]
async fn without_a_key_there_is_none() {
    assert_eq!(receipts(&Site::start().await).await, [None, None]);
}

#[tokio::test(start_paused = true)]
async fn a_receipt_is_no_token_even_where_its_secret_signs_tokens() {
    let signer = Site::with(|builder, _| builder.receipt_key(key())).await;
    let receipt = receipts(&signer).await.remove(0);
    let token_key = avatar_actions_server::TokenKey::new(RECEIPT_SECRET).unwrap();
    let site = Site::with(|builder, _| builder.accept_key(token_key)).await;
    let answer =
        Wire::open(&site.url(), None).await.ask(json!({ "hello": { "version": 1, "token": receipt } })).await;
    assert_eq!(answer["refused"]["reason"], "the token is a receipt");
}
