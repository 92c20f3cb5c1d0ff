//! One clause of a reply that asks nothing: "that fits my schedule perfectly".
//!
//! Its words must agree, be neutral or repeat the read-back. A *stranger*, which is any other word, passes only
//! where it can neither name a detail nor put the action off, and only in a reply that agrees firmly.

use super::{
    inquiry,
    vocabulary::{AGREEING, COMPLETING, FALSE_FRIENDS, FIRM, HEDGES, NEUTRAL, REASSURING, SUBJECTS},
};
use crate::{
    Args, ParamType,
    declaration::Declaration,
    read::{
        grammar::{
            Cursor, Kind, Token, Tokens,
            list::Entries,
            tokenize,
            words::{CHANGE, FILLER, PRAISE, STOP, Stems, YES, is_one_edit, is_slip, stem},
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
    /// It has a stranger, or only tells of the user: "ok, I see".
    pub needs_firm_yes: bool,
}

/// The words of what was read back.
pub struct ReadBack {
    names: Stems,
    described: Stems,
    params: Stems,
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
        let (mut held, mut params) = (Stems::default(), Stems::default());
        action.params.iter().for_each(|param| params.add(&param.label));
        args.iter().for_each(|(_, value)| held.add_value(value.as_str().unwrap_or_default()));
        Self {
            names: Stems::of(&[&action.name, &action.title]),
            described: Stems::of(&[&action.description]),
            held,
            params,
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
        let mut tells_of_user = false;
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
            tells_of_user |=
                c.sees("i|we|enough|bye|goodbye|meant|interesting") && !c.sees("i appreciate|i thank|i mean");
            if misleads(c) || so_far == Stance::Silent && refuses_politely(c) {
                return None;
            } else if c.eat(REASSURING) || so_far > Stance::Silent && eat_opinion(&mut c) {
                opening = c.at;
            } else if c.at == opening && c.attempt(|c| self.restatement(c)).is_some() {
                stance = Stance::Agrees;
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
                let fits = c.peek().is_some_and(|word| word.kind == Kind::Content && self.held.has(word))
                    || self.is_typo(c)
                    || c.follows("wait to") && is_mild(c) && c.behind(2).follows("not")
                    || c.follows("thanks for|thank you for") && c.peek()?.word.ends_with("ing")
                    || is_remark && is_mild(c) && !self.may_object(c);
                fits.then_some(())?;
                has_strangers = true;
                c.at += 1;
            }
        }
        (c.at > cursor.at).then(|| {
            let is_aside = stance < Stance::Agrees && tells_of_user;
            *cursor = c;
            Statement { stance, needs_firm_yes: has_strangers || is_aside }
        })
    }

    /// A whole clause that calls the read-back what the user wants: "that is the payment I want to make".
    fn restatement(&self, c: &mut Cursor) -> Option<()> {
        c.need("that is|this is|those are|these are")?;
        c.eat("exactly|just|precisely");
        if !c.eat("what|when|where|who") {
            c.need("the")?;
            c.take(|noun| noun.kind == Kind::Content && !noun.capital && !objects(noun))?;
            c.eat("that");
        }
        c.need("i|we")?;
        c.need("want|wanted|need|needed|would like|require|chose|picked|selected|asked for|had in mind")?;
        if c.eat("to") {
            let is_own_verb = self.is_own_verb(*c);
            c.at += usize::from(is_own_verb);
            (is_own_verb || c.eat(COMPLETING) || c.eat("go|do|see|visit|use|have")).then_some(())?;
            c.skip("it|to|with");
        }
        (c.is_done() || c.sees(".|!|,")).then_some(())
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
            || c.follows("what i|how i")
            || c.back_over("is|just|exactly").follows("that|this|it") && c.sees("how i|how we")
            || c.sees(AUXILIARIES) && has_subject
            || c.sees("what you|what i");
        !is_statement && inquiry::starts(c) || inquiry::lists_facts(c, self)
    }

    pub fn names_param(&self, c: Cursor) -> bool {
        c.peek().is_some_and(|word| self.params.has(word))
    }

    /// Whether the word here could be a value for a param of text, other than the one it holds.
    pub fn may_be_new_text(&self, c: Cursor) -> bool {
        self.has_text && c.peek().is_some_and(|word| word.kind == Kind::Content && !self.held.has(word))
    }

    /// Whether a stranger here could be a detail or a verdict: "at *hillcrest*", "you *botched* it".
    fn may_object(&self, c: Cursor) -> bool {
        let lead = c.back_over("the|a|an|my|our");
        lead.follows("at|in|on|to|for|from|with|by")
            && !lead
                .follows("thanks for|thank you for|want to|forward to|works for|good for|well for|well with")
            || c.back_over("a|an|just|so|very|really|quite").follows("is|be")
            || c.follows("you|you have")
            || self.is_known(c.ahead(1))
            || self.names_param(c.ahead(1))
            // "That *covers* it" is no order.
            || self.is_object(c.ahead(1)) && c.peek().is_some_and(|verb| !verb.word.ends_with('s'))
            || c.follows(YES)
            || c.follows(PRAISE) && !c.behind(1).follows("a|an|the")
    }

    /// Whether the word here is one slip away from a common word of a yes, or the action's own.
    fn is_typo(&self, c: Cursor) -> bool {
        const COMMON: &str = "yes|yeah|please|thanks|thank|great|good|fine|sounds|that|thats|this|right|works|\
            would|will|go|ahead|just|and";
        let is_placed = c.follows("at|in|on|to|for|from|with|by|the|a");
        c.peek().is_some_and(|word| {
            word.kind == Kind::Content
                && (!word.capital || c.at == 0 || c.follows(STOP) && c.ahead(1).sees("you|is"))
                && !is_placed
                && !objects(word)
                && !word.is("night|yet")
                && (COMMON.split('|').chain(self.names.iter()).any(|meant| is_one_edit(&word.word, meant))
                    || [NEUTRAL, SUBJECTS, PRAISE, YES].iter().any(|words| mistypes(word, words)))
        })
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
        c.sees("it|that|them|this|those|these")
            || c.eat("the|my") && (self.is_known(c) || c.sees("booking|reservation|request"))
    }

    /// Whether the word here is one of the action's own, or part of a detail that was read back.
    pub fn is_known(&self, c: Cursor) -> bool {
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
        let takes_object = c.sees(COMPLETING)
            && (self.is_known(c.ahead(1))
                || self.is_object(c.ahead(1))
                || c.ahead(1).sees("me|us|now|please"));
        let length = self.subject_length(*c).unwrap_or((self.is_known(*c) || takes_object).into());
        c.at += length;
        length > 0
            || c.eat(NEUTRAL)
            || c.eat(SUBJECTS)
            || c.behind(1).follows("it|them") && c.follows("to|with") && c.eat("him|her")
            || c.follows("the|this|my") && c.eat("transaction|purchase")
            || c.ahead(1).sees(PRAISE) && c.take(is_mistyped_lead).is_some()
            || (!c.sees("may|might|could") || c.follows("you")) && c.eat(AUXILIARIES)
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
    // After "that is" or "sounds", a short word too is known by all but one of its letters.
    let lacks_a_letter = |word: &Token| {
        "good|great|right|fine|works"
            .split('|')
            .any(|meant| word.word.len() < meant.len() && is_one_edit(&word.word, meant))
    };
    let is_foreseen = c.follows("is|be|sounds|looks|that") && c.peek().is_some_and(lacks_a_letter);
    let is_mistyped = |word: &Token| {
        word.kind == Kind::Content
            && mistypes(
                word,
                "correct|perfect|confirm|confirmed|absolutely|excellent|exactly|definitely|good|great|right|works|fine",
            )
    };
    if c.sees("right now|right away") && !c.follows("is|all") {
        None
    } else if c.eat(AGREEING) {
        Some(Stance::Agrees)
    } else if c.eat(YES)
        || c.eat(PRAISE)
        || c.take(is_mistyped).is_some()
        || is_foreseen && c.take(Token::is_word).is_some()
    {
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
pub fn is_relative(c: Cursor) -> bool {
    c.back_over("i|we|would|really").follows("what|all|how|everything|the one")
        || c.back_over("i|we|would|really").behind(1).follows("is the")
}

/// Whether harmless words here add up to something else. "I want it *to be* right" does not say that it is.
fn misleads(c: Cursor) -> bool {
    c.sees(FALSE_FRIENDS) && !c.sees(AGREEING)
        || c.sees("about that|about this") && c.back_over(",").follows(YES)
        || c.sees("to be")
            && !c.follows("seems|seem|appears|appear|looks|going|sounds")
            && c.ahead(2).sees(PRAISE)
}

/// The "souds" of "souds good".
fn is_mistyped_lead(word: &Token) -> bool {
    word.kind == Kind::Content
        && Entries::like("sounds|thats|that", &word.word).any(|meant| is_one_edit(&word.word, meant))
}

fn mistypes(word: &Token, words: &str) -> bool {
    Entries::like(words, &word.word).any(|meant| is_slip(&word.word, meant))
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
