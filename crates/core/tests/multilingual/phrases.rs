use avatar_actions_core::Language;

use crate::{LANGUAGES, app, booking, kit::Talk};

#[test]
fn no_sentence_is_left_in_english() {
    let english = Language::english();
    for language in LANGUAGES.map(|(locale, ..)| Language::for_tag(locale).unwrap()) {
        for code in Language::codes() {
            let (own, original) = (language.template(code).unwrap(), english.template(code).unwrap());
            let words = original.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count();
            assert!(words < 2 || own != original, "{language:?} {code}");
        }
    }
}

#[test]
fn titles_are_listed_in_the_languages_own_marks() {
    let actions = || [booking("A"), crate::kit::done().action("other", "Other.").title("B")];
    let lists = [
        ("de", "„A“ oder „B“"),
        ("fr", "«\u{a0}A\u{a0}» ou «\u{a0}B\u{a0}»"),
        ("es", "«A» o «B»"),
        ("nl", "‘A’ of ‘B’"),
    ];
    for (locale, list) in lists {
        let chat = app(locale, actions()).says(&["xyz"]);
        assert!(chat.last_said().contains(list), "{chat:?}");
    }
}

#[test]
fn a_tag_finds_its_language_whatever_its_region() {
    let tags =
        ["fr-CA", "PT_pt", "en-GB", "sv"].map(|tag| Language::for_tag(tag).map(|it| it.tag().to_owned()));
    assert_eq!(tags.each_ref().map(Option::as_deref), [Some("fr"), Some("pt"), Some("en"), None]);
}
