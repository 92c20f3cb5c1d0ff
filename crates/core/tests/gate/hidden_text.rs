//! A handler gets what the user saw, however the value came.

use avatar_actions_core::{Param, ParamType, testing::StandIn};

use crate::support::*;

fn accepted(kind: ParamType, value: impl Into<Value>) -> Option<Value> {
    Param::new("it", kind).accept(&value.into())
}

#[test]
fn what_shows_as_nothing_is_left_out() {
    let hidden =
        ["\u{e0070}\u{e0061}\u{e0079}", "\u{fe00}\u{fe0f}", "\u{e0100}", "\u{3164}", "\u{34f}", "\u{200d}"];
    for hidden in hidden {
        assert_eq!(accepted(ParamType::String, format!("Thanks{hidden}")), Some(json!("Thanks")));
        assert_eq!(
            accepted(ParamType::Email, format!("ada{hidden}@example.com")),
            Some(json!("ada@example.com"))
        );
        assert_eq!(accepted(ParamType::String, hidden), None);
        assert_eq!(accepted(ParamType::Json, json!({ "note": [format!("a{hidden}")] })), None);
    }
}

#[test]
fn an_emoji_or_a_joiner_carries_no_more_than_itself() {
    for (given, seen) in [
        ("🏴\u{e0070}\u{e0061}\u{e0079}\u{e007f}", "🏴"),
        ("❤\u{fe0f}\u{fe0e}\u{fe0f}", "❤\u{fe0f}"),
        ("می\u{200c}\u{200d}خ", "می\u{200c}خ"),
    ] {
        assert_eq!(accepted(ParamType::String, given), Some(json!(seen)));
    }
}

#[test]
fn emoji_and_joiners_stay_whole() {
    let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
    for text in [
        "👩🏽\u{200d}💻",
        "❤\u{fe0f}\u{200d}🔥",
        "1\u{fe0f}\u{20e3}",
        scotland,
        "می\u{200c}خواهم",
        "क्\u{200d}ष",
    ] {
        assert_eq!(accepted(ParamType::String, text), Some(json!(text)));
    }
}

#[test]
fn a_card_a_turn_and_a_model_read_a_value_alike() {
    for (kind, locale, text, value) in [
        (ParamType::Phone, "en-GB", "+44 (0)20 7946 0958", json!("+442079460958")),
        (ParamType::Phone, "en-GB", "(0)20 7946 0958", json!("02079460958")),
        (ParamType::Phone, "en-US", "＋４９ ３０ １２３４５６", json!("+4930123456")),
        (ParamType::Email, "en-US", "Ada@EXAMPLE.com", json!("Ada@example.com")),
        (ParamType::Number, "en-US", "1,250.50", json!(1250.5)),
        (ParamType::Number, "en-US", "2 400", json!(2400)),
        (ParamType::Number, "en-US", "1.250", json!(1.25)),
        (ParamType::Number, "de-DE", "1.250", json!(1250)),
        (ParamType::Number, "de-CH", "1'250.5", json!(1250.5)),
        (ParamType::Number, "en-US", "١٢", json!(12)),
    ] {
        let param = Param::new("detail", kind);
        assert_eq!(param.read(&text.into(), locale).ok().as_ref(), Some(&value), "a card: {text}");
        for has_model in [false, true] {
            let mut chat = app([StandIn::new().action("save", "Save.").param(param.clone())]);
            chat = if has_model { with_model(chat) } else { chat };
            chat.speak(Default::default(), locale);
            if has_model {
                chat.send(&format!("Save {text} for me"));
                chat.answer([call("save", json!({ "detail": text }))]);
            } else {
                chat.input("save", args(json!({})));
                chat.send(text);
            }
            assert_eq!(chat.detail("detail"), Some(&value), "{chat:?}");
        }
    }
}
