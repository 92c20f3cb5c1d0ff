//! Which action a turn asks for, by the words of its title and examples.

use super::{
    lexicon::{Lexicon, Token},
    sentence::Sentence,
    words::Kind,
};
use crate::{
    declaration::Declaration,
    language::vocabulary::{Deed, Meaning},
};

/// Words of the app's: a title, an example or a label.
pub struct Wording(Vec<Token>);

fn deeds(token: &Token) -> impl Iterator<Item = Deed> {
    token.meanings.iter().filter_map(|it| if let Meaning::Verb(deed) = it { Some(*deed) } else { None })
}

impl Wording {
    pub fn new(text: &str, lexicon: &Lexicon) -> Self {
        Self(lexicon.tokens(text))
    }

    pub fn deeds(&self) -> impl Iterator<Item = Deed> {
        self.0.iter().flat_map(deeds)
    }

    pub fn has_deed(&self, deed: Deed) -> bool {
        self.deeds().any(|own| own == deed)
    }

    /// Whether `token` is a form of one of its words, other than those that any sentence has.
    pub fn has(&self, token: &Token) -> bool {
        let is_telling =
            |it: &Token| it.kind == Kind::Word && !it.means_any(&[Meaning::Filler, Meaning::And]);
        is_telling(token) && self.0.iter().any(|own| is_telling(own) && own.is_like(token))
    }

    fn subjects(&self) -> impl Iterator<Item = &Token> {
        self.0.iter().filter(|it| it.is_unknown() || deeds(it).next().is_some())
    }
}

/// How well a turn asks for an action.
pub struct Request<'a> {
    pub action: &'a Declaration,
    /// The tokens that name it.
    pub words: Vec<usize>,
    /// One of them is more than a verb.
    pub has_subject: bool,
    /// The turn has a "not", and the action's own words have none.
    pub is_negated: bool,
    /// The words of its closest wording that the turn lacks.
    lacking: usize,
}

/// The actions that the turn names best.
pub fn requests<'a>(sentence: &Sentence, offered: &[&'a Declaration]) -> Vec<Request<'a>> {
    let mut requests: Vec<_> = offered.iter().filter_map(|action| request(sentence, action)).collect();
    let most = requests.iter().map(|it| it.words.len()).max();
    requests.retain(|it| Some(it.words.len()) == most);
    if requests.iter().any(|it| it.lacking == 0) {
        requests.retain(|it| it.lacking == 0);
    }
    requests
}

fn request<'a>(sentence: &Sentence, action: &'a Declaration) -> Option<Request<'a>> {
    let texts = [&action.title].into_iter().chain(&action.examples);
    let wordings: Vec<_> = texts.map(|text| Wording::new(text, sentence.lexicon)).collect();
    let has = |meaning| wordings.iter().flat_map(|it| &it.0).any(|token| token.means(meaning));
    let has_verb = wordings.iter().any(|it| it.deeds().next().is_some());
    // A wish to undo or move a thing, or a question about it, must not start the action that makes it.
    let is_foreign =
        |deed| !has(Meaning::Verb(deed)) && (has_verb || matches!(deed, Deed::Undo | Deed::Move));
    let only_asks = sentence.inquires() && action.needs_yes() && !has(Meaning::Question);
    if only_asks || sentence.tokens.iter().flat_map(deeds).any(is_foreign) {
        return None;
    }
    let is_same = |said: &Token, own: &Token| {
        said.is_unknown() && own.is_unknown() && said.is_like(own)
            || deeds(said).any(|deed| own.means(Meaning::Verb(deed)))
    };
    let is_own = |said: &Token| wordings.iter().flat_map(Wording::subjects).any(|own| is_same(said, own));
    let words: Vec<_> = (0..sentence.tokens.len()).filter(|at| is_own(&sentence.tokens[*at])).collect();
    let lacking = |wording: &Wording| {
        wording.subjects().filter(|own| !sentence.tokens.iter().any(|said| is_same(said, own))).count()
    };
    (!words.is_empty()).then(|| Request {
        action,
        has_subject: words.iter().any(|at| sentence.tokens[*at].is_unknown()),
        is_negated: sentence.is_negated() && !has(Meaning::Not),
        lacking: wordings.iter().map(lacking).min().unwrap_or_default(),
        words,
    })
}
