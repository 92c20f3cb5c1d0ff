//! Reads the reply to a read-back.
//!
//! Looking for a yes-word would also run "yes, but make it three". So a reply is a yes only if every word of
//! it is accounted for: it agrees, comments on the yes, repeats what was read back, or belongs to a question that follows the
//! agreement and asks for nothing but information. Any other word makes it unclear.

mod inquiry;
mod vocabulary;

use self::vocabulary::{
    AGREEING, FALSE_FRIENDS, FIRM, NEUTRAL, OBJECTIONS, OFTEN_MISTYPED, POLITE_REFUSAL, SUBJECTS,
};
use super::{
    Consent,
    grammar::{
        Cursor, Kind, Sentence, Thing, Token, tokenize,
        words::{CHANGE, FILLER, NO, PRAISE, STOP, YES, content_stems, holds, is_slip, stem},
    },
    offer::{Attention, Slot},
    turn::{self, AUXILIARIES},
    verbs::Deed,
};
use crate::{Args, ParamType, declaration::Declaration};

pub fn read(sentence: &Sentence, action: &Declaration, args: &Args) -> Consent {
    let names = content_stems(&format!("{} {}", action.name, action.title));
    // An action that needs a yes and is called `get_taxi` books one.
    let deed = Deed::of_action(&names).map(|deed| if deed == Deed::Find { Deed::Book } else { deed });
    // When the action itself cancels something, "cancel it" could mean either answer.
    let is_two_edged = deed == Some(Deed::Cancel) && sentence.has("cancel it|cancel that|cancel this");
    if is_two_edged && turn::backs_out(&sentence.tokens) {
        return Consent::Unclear;
    }
    if turn::refuses(&sentence.tokens) {
        return Consent::No { plain: true };
    }
    let Some(repeated) = repeated_details(sentence, action, args) else { return Consent::Change };
    let reply = Reply {
        sentence,
        names,
        described: content_stems(&action.description),
        subject: tokenize(action.subject.as_deref().unwrap_or_default()),
        deed,
        repeated,
        held_text: args.iter().filter_map(|(_, value)| value.as_str()).flat_map(content_stems).collect(),
        has_text: action.params.iter().any(|param| param.kind == ParamType::String),
    };
    if let Some(plain) = reply.agrees() {
        return Consent::Yes { plain };
    }
    let mut opening = sentence.at(0);
    opening.skip(FILLER);
    if sentence.asks_for_change || sentence.has("wrong|incorrect|not right|not correct|instead|mistake") {
        Consent::Change
    } else if opening.sees(NO) && !opening.sees(YES) || opening.sees("cancel|never mind|do not") {
        Consent::No { plain: false }
    } else {
        Consent::Unclear
    }
}

/// Which tokens repeat a detail, or `None` if the reply holds a value other than the one read back.
fn repeated_details(sentence: &Sentence, action: &Declaration, args: &Args) -> Option<Vec<bool>> {
    let mut repeated = vec![false; sentence.tokens.len()];
    for slot in action.params.iter().flat_map(|param| Slot::of(param, Some(action), Attention::ReadBack)) {
        let held = args.get(&slot.param.name);
        for offer in slot.offers(sentence) {
            let is_held = match (held.and_then(|held| held.as_str()), offer.value.as_str()) {
                (Some(held), Some(half)) if slot.param.kind == ParamType::DateTime => held.contains(half),
                _ => held == Some(&offer.value),
            };
            if !is_held {
                return None;
            }
            repeated.get_mut(offer.span)?.fill(true);
        }
    }
    Some(repeated)
}

struct Reply<'a> {
    sentence: &'a Sentence<'a>,
    /// The stems of the action's name.
    names: Vec<String>,
    /// The stems of its description.
    described: Vec<String>,
    subject: Vec<Token>,
    deed: Option<Deed>,
    repeated: Vec<bool>,
    /// Whether the action has a param of text, for which any word could be a new value.
    has_text: bool,
    /// The stems of the words in its args.
    held_text: Vec<String>,
}

impl Reply<'_> {
    /// If the reply is a yes, whether it is a plain one.
    fn agrees(&self) -> Option<bool> {
        if self.sentence.mentions.iter().any(|mention| matches!(mention.thing, Thing::Vague)) {
            return None;
        }
        let mut c = self.sentence.at(0);
        let (mut agreed, mut is_firm, mut asked) = (false, false, false);
        // The start of this sentence, if an earlier one agreed.
        let mut afterthought = None;
        while !c.is_done() {
            if c.follows(STOP) {
                afterthought = agreed.then_some(c);
            }
            let start = c.at;
            if self.starts_inquiry(c) {
                // A question that comes before the yes may be what it depends on.
                c = self.after_inquiry(c).filter(|_| agreed)?;
                asked = true;
            } else if c.sees(FALSE_FRIENDS) || !agreed && refuses_politely(c) {
                return None;
            } else if !c.sees("right now|right away") && (c.eat(YES) || c.eat(AGREEING) || c.eat(PRAISE)) {
                is_firm |= self.sentence.at(start).sees(FIRM);
                agreed = true;
            } else if self.is_own_verb(c) {
                // After a mere "ok", "cancel" and "change" may be meant for the read-back.
                if matches!(self.deed, Some(Deed::Cancel | Deed::Change)) && !is_firm {
                    return None;
                }
                let is_order = start == 0 || c.follows(FILLER) || c.follows("just|let us");
                c.at += 1;
                agreed |= is_order && c.sees("it|that|them");
            } else if is_firm && is_harmless_stranger(c) {
                c.at += 1;
            } else if !self.eat_neutral(&mut c) {
                c = self.after_inquiry(afterthought.filter(|&start| inquiry::is_marked(start))?)?;
                asked = true;
            }
        }
        agreed.then_some(!asked)
    }

    fn starts_inquiry(&self, c: Cursor) -> bool {
        let has_subject = c.follows(SUBJECTS) && !c.follows("that is it|got it|thank you")
            || c.at > 0 && c.sees("is|are|was|will|would") && self.is_known(c.behind(1));
        let is_statement = c.sees(AGREEING)
            || c.sees(AUXILIARIES) && has_subject
            || c.sees("can not wait|what you said|what you just said");
        !is_statement && inquiry::starts(c)
    }

    fn after_inquiry<'c>(&self, start: Cursor<'c>) -> Option<Cursor<'c>> {
        let is_new = |word: &Token| word.kind == Kind::Content && !holds(&self.held_text, word);
        inquiry::end(start, &|c| self.has_text && c.peek().is_some_and(is_new))
    }

    /// The action's verb, or one that means the same: "reserve" for `book_table`.
    fn is_own_verb(&self, c: Cursor) -> bool {
        c.peek().is_some_and(|word| match self.deed {
            Some(deed) => Deed::of(stem(&word.word)) == Some(deed),
            None => holds(self.names.get(..1).unwrap_or_default(), word),
        })
    }

    /// Whether the word here is one of the action's own, or part of a detail that was read back.
    fn is_known(&self, c: Cursor) -> bool {
        let is_own = |word: &Token| {
            let could_object = word.is(CHANGE) || word.is("cancel|stop|new|different|other|another|later");
            word.kind == Kind::Content
                && (holds(&self.names, word) || holds(&self.described, word) && !could_object)
        };
        self.repeated.get(c.at) == Some(&true) || c.peek().is_some_and(is_own) || self.is_own_verb(c)
    }

    fn eat_neutral(&self, c: &mut Cursor) -> bool {
        let links_to_known = c.sees("at|on|in|make|place|complete|finalize|get|start")
            && (self.is_known(c.ahead(1)) || c.ahead(1).sees("the|that|my") && self.is_known(c.ahead(2)));
        let is_mistyped = |word: &Token| {
            word.kind == Kind::Content && OFTEN_MISTYPED.split('|').any(|meant| is_slip(&word.word, meant))
        };
        if let Some(length) = self.subject_length(*c) {
            c.at += length;
        } else if self.is_known(*c) || links_to_known {
            c.at += 1;
        } else {
            return [NEUTRAL, FILLER, SUBJECTS, AUXILIARIES]
                .iter()
                .any(|phrases| (!c.sees("may|might") || c.follows("you")) && c.eat(phrases))
                || c.take(is_mistyped).is_some();
        }
        true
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

/// Whether an unknown word stands where no detail can: "that would be *swell*", "*ship* it now".
fn is_harmless_stranger(c: Cursor) -> bool {
    let Some(word) = c.peek().filter(|word| word.kind == Kind::Content) else { return false };
    let undoes =
        ["un", "re", "de", "dis", "mis", "in", "im"].iter().any(|prefix| word.word.starts_with(prefix));
    let ends_clause = |c: Cursor| c.is_done() || c.sees(FILLER) || c.sees("now|for me|to me");
    let is_verdict = !word.capital
        && c.back_over("just|so|very|really|totally|quite")
            .follows("that is|sounds|that would be|that will be")
        && ends_clause(c.ahead(1));
    let is_order = (c.follows(FILLER) || c.follows(FIRM) || c.follows("and|can"))
        && c.ahead(1).sees("it")
        && ends_clause(c.ahead(2));
    (is_verdict || is_order)
        && !undoes
        && !word.is(OBJECTIONS)
        && Deed::of(stem(&word.word))
            .is_none_or(|deed| matches!(deed, Deed::Book | Deed::Create | Deed::Send))
}

fn refuses_politely(c: Cursor) -> bool {
    let mut after = c;
    after.eat(POLITE_REFUSAL) && !after.sees("with")
}
