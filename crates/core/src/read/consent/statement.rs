//! One clause of a reply that asks nothing: "that fits my schedule perfectly".
//!
//! Its words must agree, be neutral or repeat the read-back. A *stranger*, which is any other word, passes only
//! where it can neither name a detail nor put the action off, and only in a reply that agrees firmly.

use super::{
    inquiry,
    vocabulary::{AGREEING, FALSE_FRIENDS, FIRM, HEDGES, NEUTRAL, REASSURING, SUBJECTS},
};
use crate::{
    Args, ParamType,
    declaration::Declaration,
    read::{
        grammar::{
            Cursor, Kind, Token, Tokens, tokenize,
            words::{CHANGE, FILLER, PRAISE, STOP, Stems, YES, is_slip, stem},
        },
        turn::{AUXILIARIES, refuses_politely},
        verbs::Deed,
    },
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    Silent,
    /// A lone "ok", "right" or "great", which can also just mean "I heard you".
    Nods,
    Agrees,
}

pub struct Statement {
    pub stance: Stance,
    pub has_strangers: bool,
}

/// The words of what was read back.
pub struct ReadBack {
    names: Stems,
    described: Stems,
    /// The words in its args and its subject.
    held: Stems,
    subject: Tokens,
    deed: Option<Deed>,
    /// For each token of the reply, whether it repeats a detail.
    repeated: Vec<bool>,
    /// Whether the action has a param of text, for which any word could be a new value.
    has_text: bool,
}

impl ReadBack {
    pub fn new(action: &Declaration, args: &Args, repeated: Vec<bool>) -> Self {
        let mut held = Stems::default();
        args.iter().for_each(|(_, value)| held.add(value.as_str().unwrap_or_default()));
        Self {
            names: Stems::of(&[&action.name, &action.title]),
            described: Stems::of(&[&action.description]),
            held,
            subject: tokenize(action.subject.as_deref().unwrap_or_default()),
            // An action that needs a yes and is called `get_taxi` books one.
            deed: Deed::of_action(action).map(|deed| if deed == Deed::Find { Deed::Book } else { deed }),
            repeated,
            has_text: action.params.iter().any(|param| param.kind == ParamType::String),
        }
    }

    /// Takes the clause that starts here, if it is harmless. `before` is how the reply stands so far.
    pub fn statement(&self, cursor: &mut Cursor, before: Stance) -> Option<Statement> {
        let mut c = *cursor;
        let (mut stance, mut has_strangers) = (Stance::Silent, false);
        // Whether the clause speaks of the read-back or of us, and not of the user or their wishes.
        let mut is_remark = false;
        // Where its first word of substance stands.
        let mut opening = c.at;
        while !(c.is_done() || c.sees(STOP) || c.sees(",") || self.starts_inquiry(c)) {
            let word = c;
            let so_far = stance.max(before);
            if c.at == opening && c.sees(SUBJECTS) || c.follows("thanks for|thank you for") {
                is_remark = true;
            } else if c.sees("i|we|and|want|need|like|love|have|make") && !is_relative(c) {
                is_remark &= c.sees("have|like");
            }
            if c.sees(FALSE_FRIENDS) && !c.sees(AGREEING) || so_far == Stance::Silent && refuses_politely(c) {
                return None;
            } else if c.eat(REASSURING) || so_far > Stance::Silent && eat_opinion(&mut c) {
                opening = c.at;
            } else if let Some(said) = eat_agreement(&mut c, opening) {
                // In "that lacks the right club" nothing agrees.
                if !has_strangers
                    || word.back_over("all|just|very").follows("is|are|be|to")
                    || c.follows("perfectly|correctly")
                {
                    stance = stance.max(said);
                }
                opening = c.at;
            } else if self.is_own_verb(c) {
                // After a mere "ok", "cancel" and "change" may be meant for the read-back.
                if matches!(self.deed, Some(Deed::Cancel | Deed::Change)) && so_far < Stance::Agrees {
                    return None;
                }
                c.at += 1;
                if word.at == opening && self.is_object(c) {
                    stance = Stance::Agrees;
                }
            } else if c.eat(FILLER) || c.eat("and|then|just|let us") || c.at == opening && c.eat("the") {
                opening = if word.at == opening { c.at } else { opening };
            } else if !self.eat_neutral(&mut c) {
                let is_order = (c.at == opening || c.follows("you can")) && self.is_object(c.ahead(1));
                let fits = c.peek().is_some_and(|word| word.kind == Kind::Content && self.held.has(word))
                    || c.follows("thanks for|thank you for") && c.peek()?.word.ends_with("ing")
                    || is_mild(c) && (is_order || is_remark && !self.may_name_a_detail(c));
                fits.then_some(())?;
                has_strangers = true;
                c.at += 1;
            }
        }
        (c.at > cursor.at).then(|| {
            *cursor = c;
            Statement { stance, has_strangers }
        })
    }

    pub fn starts_inquiry(&self, c: Cursor) -> bool {
        let has_subject = (c.follows(SUBJECTS)
            || c.follows("i|we|there") && !c.behind(1).follows(AUXILIARIES))
            && !c.follows("that is it|got it|thank you|like it|love it|do it|book it")
            || c.at > 0
                && c.sees("is|are|was|will|would")
                && c.previous()
                    .is_some_and(|word| word.kind == Kind::Content && !word.is(PRAISE) && !word.is(YES));
        let is_statement = c.sees(AGREEING)
            || c.sees(REASSURING)
            || c.sees(AUXILIARIES) && has_subject
            || c.sees("what you|what i");
        !is_statement && inquiry::starts(c)
    }

    /// Whether the word here could be a value for a param of text, other than the one it holds.
    pub fn may_be_new_text(&self, c: Cursor) -> bool {
        self.has_text && c.peek().is_some_and(|word| word.kind == Kind::Content && !self.held.has(word))
    }

    /// "at *hillcrest*", "it's *smith*", "fine *grass*"
    fn may_name_a_detail(&self, c: Cursor) -> bool {
        let lead = c.back_over("the|a|an|my|our");
        lead.follows("at|in|on|to|for|from|with|by") && !lead.follows("thanks for|thank you for|want to")
            || self.has_text && c.follows("is|be")
            || c.follows(YES)
            || c.follows(PRAISE) && !c.behind(1).follows("a|an|the")
    }

    /// The action's verb, or one that means the same: "reserve" for `book_table`.
    fn is_own_verb(&self, c: Cursor) -> bool {
        c.peek().is_some_and(|word| match self.deed {
            Some(deed) => Deed::of(stem(&word.word)) == Some(deed),
            None => self.names.iter().next() == Some(stem(&word.word)),
        })
    }

    /// Whether the words here stand for the action: "it", "the court".
    fn is_object(&self, mut c: Cursor) -> bool {
        c.sees("it|that|them|this") || c.eat("the|my") && self.is_known(c)
    }

    /// Whether the word here is one of the action's own, or part of a detail that was read back.
    fn is_known(&self, c: Cursor) -> bool {
        let is_own = |word: &Token| {
            word.kind == Kind::Content && (self.names.has(word) || self.described.has(word) && !objects(word))
        };
        let is_repeated = |c: Cursor| self.repeated.get(c.at) == Some(&true);
        let is_unit = is_repeated(c.behind(1))
            && c.previous().is_some_and(Token::is_cardinal)
            && c.sees_noun()
            && !c.peek().is_some_and(objects);
        is_repeated(c) || is_unit || c.peek().is_some_and(is_own) || self.is_own_verb(c)
    }

    fn eat_neutral(&self, c: &mut Cursor) -> bool {
        let takes_object = c.sees("make|place|complete|finalize|get|start")
            && (self.is_known(c.ahead(1)) || self.is_object(c.ahead(1)) || c.ahead(1).sees("me|us|now"));
        let length = self.subject_length(*c).unwrap_or((self.is_known(*c) || takes_object).into());
        c.at += length;
        length > 0
            || c.eat(NEUTRAL)
            || c.eat(SUBJECTS)
            || (!c.sees("may|might|could") || c.follows("you")) && c.eat(AUXILIARIES)
            || c.take(|word| {
                word.kind == Kind::Content && mistypes(word, "please|thanks|great|sounds|that|right|works")
            })
            .is_some()
    }

    /// The length of the action's subject, if it is said here. "Order A-1042" is also said as "A-1042".
    fn subject_length(&self, c: Cursor) -> Option<usize> {
        let is_said = |phrase: &&[Token]| {
            let is_next =
                |(at, word): (usize, &Token)| c.ahead(at).peek().is_some_and(|said| said.word == word.word);
            !phrase.is_empty() && phrase.iter().enumerate().all(is_next)
        };
        (0..2).filter_map(|start| self.subject.get(start..)).find(is_said).map(<[_]>::len)
    }
}

fn eat_agreement(c: &mut Cursor, opening: usize) -> Option<Stance> {
    let is_firm = c.sees(FIRM) || c.at > opening;
    let is_mistyped = |word: &Token| mistypes(word, "correct|perfect|confirm|confirmed|absolutely|good");
    if c.sees("right now|right away") && c.at == opening {
        None
    } else if c.eat(AGREEING) {
        Some(Stance::Agrees)
    } else if c.eat(YES) || c.eat(PRAISE) || c.take(is_mistyped).is_some() {
        Some(if is_firm { Stance::Agrees } else { Stance::Nods })
    } else {
        None
    }
}

/// The "I think" of "I think that's right". At the end of a reply it would be a doubt.
fn eat_opinion(c: &mut Cursor) -> bool {
    c.ahead(2).sees(SUBJECTS) && c.eat("i think|i believe")
}

/// Whether this is inside "what I want".
fn is_relative(c: Cursor) -> bool {
    c.back_over("i|we|would|really").follows("what|all|how")
}

/// Whether this is a common word of a yes, mistyped or short of a letter.
fn is_typo(word: &Token) -> bool {
    const COMMON: &str = "please|thanks|great|good|go|sounds|that|right|works";
    let lacks_a_letter = |meant: &str| {
        let mut letters = meant.chars();
        word.word.len() + 1 == meant.len()
            && word.word.chars().all(|typed| letters.any(|letter| letter == typed))
    };
    word.kind == Kind::Content
        && !word.capital
        && (mistypes(word, COMMON) || COMMON.split('|').any(lacks_a_letter))
}

fn mistypes(word: &Token, words: &str) -> bool {
    words.split('|').any(|meant| is_slip(&word.word, meant))
}

fn objects(word: &Token) -> bool {
    let stem = stem(&word.word);
    Stems::lists(HEDGES, stem) || Stems::lists(CHANGE, stem) || Deed::of(stem) == Some(Deed::Cancel)
}

/// Whether the word here is a plain one that shows no sign of undoing or weakening anything.
fn is_mild(c: Cursor) -> bool {
    let is_mild = |word: &Token| {
        let undoes = "un|re|de|dis|mis|in|im|over".split('|').any(|prefix| word.word.starts_with(prefix));
        let weakens = "ly|er|ish|less".split('|').any(|suffix| word.word.ends_with(suffix));
        // A noun after its article does neither: "my requirements".
        let is_noun = c.follows("a|the|my|your") && !c.ahead(1).sees_noun() && !c.ahead(1).sees("one")
            || c.ahead(1).sees("is|sounds|works");
        word.kind == Kind::Content
            && (!word.capital || c.at == 0 || c.follows(STOP))
            && !objects(word)
            && (is_noun || !(undoes || weakens))
    };
    // The word before praise may take it back: "half right".
    c.peek().is_some_and(is_mild) && (!c.ahead(1).sees(PRAISE) || c.ahead(1).sees("perfectly|correctly"))
}
