//! Reads the reply to a read-back.
//!
//! Looking for a yes-word would also run "yes, but make it three". So a reply is a yes only if every word of
//! it is accounted for: it agrees, repeats what was read back, or belongs to a question that follows the
//! agreement and asks for nothing but information. One unknown word makes it unclear.

use super::{
    Consent,
    grammar::{
        Cursor, Kind, Sentence, Thing, Token, tokenize,
        words::{FILLER, NO, PRAISE, YES, content_stems, holds, stem},
    },
    inquiry,
    offer::{Attention, Slot},
    turn,
    verbs::Deed,
};
use crate::{Args, ParamType, declaration::Declaration};

/// Agreement in several words, none of which agrees alone.
const AGREEING: &str = "do it|do that|do so|please do|go for it|go on|carry on|continue|make it so|make it happen|set it up|\
    got it right|you got it|you have got it|you have it|nailed it|that is it|this is it|that is the one|what i want|what i wanted|what i wish|what i said|what i need|what i asked for|what i would like|how i want it|sounds like a plan|that is the plan|that would be it|like it|like that|love it|\
    love that|will take it|will take them|lock it in|permission granted|deal|bingo|happy with|why not|suit me|let us go";

/// Words that neither agree nor change anything.
const NEUTRAL: &str = "the|a|an|all|of|to|for|with|by|me|my|us|your|them|be|just|very|really|quite|totally|completely|entirely|\
    much|too|also|and|then|now|right now|as well|sounds|sound|looks|look|seems|seem|got|have|want|need|like|love|wish|let us|\
    here|out|about|details|information|info|everything|said|as is|as it is|as planned|the one|the ticket|a lot|help|helpful|\
    appreciate|appreciated|cheers|sir|madam|maam|mate|by the way|btw|enough|further|again|you know|arrangement|choice|one last thing|one more thing|plan|idea|job|thing|time being|'|:|)|🙂|😊";

const SUBJECTS: &str = "that|this|it|i|we|you|those|these|they|all|everything|details|which";

/// Made of agreeing words, but often a refusal or a delay.
const FALSE_FRIENDS: &str = "yeah right|will confirm|need to confirm|have to confirm|will approve|need to approve|have work|\
    to work|for work|need work|to be sure|ok so|right so|all done|fine then|will look|to look|need help|you sure|i wish it|\
    i wish that|too good|my work|want the right|need the right|want the correct|need the correct|about to";
/// Turns an offer down, unless a yes came first or "with" follows.
const POLITE_REFUSAL: &str =
    "i am good|i am fine|i am ok|i am alright|i am all right|we are good|we are fine";

pub fn read(sentence: &Sentence, action: &Declaration, args: &Args) -> Consent {
    let names = content_stems(&format!("{} {}", action.name, action.title));
    let deed = Deed::of_action(&names);
    // When the action itself cancels something, "cancel it" could mean either answer.
    if deed == Some(Deed::Cancel)
        && sentence.has("cancel it|cancel that|cancel this")
        && turn::backs_out(&sentence.tokens)
    {
        return Consent::Unclear;
    }
    if turn::refuses(&sentence.tokens) {
        return Consent::No { plain: true };
    }
    let Some(repeated) = repeated_details(sentence, action, args) else { return Consent::Change };
    let reply = Reply { sentence, names, deed, repeated, action };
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
    action: &'a Declaration,
    /// The stems of the action's name.
    names: Vec<String>,
    deed: Option<Deed>,
    repeated: Vec<bool>,
}

impl Reply<'_> {
    /// If the reply is a yes, whether it is a plain one.
    fn agrees(&self) -> Option<bool> {
        let subject = tokenize(self.action.subject.as_deref().unwrap_or_default());
        let is_vague = self.sentence.mentions.iter().any(|mention| matches!(mention.thing, Thing::Vague));
        if is_vague || self.sentence.has(FALSE_FRIENDS) {
            return None;
        }
        let mut c = self.sentence.at(0);
        let (mut agreed, mut said_yes, mut asked) = (false, false, false);
        while let Some(token) = c.peek() {
            if !agreed && c.sees(POLITE_REFUSAL) && !c.ahead(3).sees("with") {
                return None;
            } else if c.eat(YES) {
                said_yes |= c.follows("yes|yeah|yep|yup");
                agreed = true;
            } else if !c.sees("right now") && (c.eat(AGREEING) || c.eat(PRAISE)) {
                agreed = true;
            } else if inquiry::starts(c) && !c.follows(SUBJECTS) && !self.follows_own_word(c) {
                // A question that comes first may be what the yes depends on.
                c = inquiry::end(self.sentence, c, self.action).filter(|_| agreed)?;
                asked = true;
            } else if self.is_own_word(c) {
                let is_two_edged = matches!(self.deed, Some(Deed::Cancel | Deed::Change))
                    && Deed::of(stem(&token.word)) == self.deed;
                if is_two_edged && !said_yes && !c.follows("go ahead and") {
                    return None;
                }
                // "Book it"
                let is_order = c.at == 0 || c.follows(FILLER) || c.follows("just|let us");
                c.at += 1;
                agreed |= is_order && c.sees("it|that|them");
            } else if let Some(length) = repeats(c, &subject) {
                c.at += length;
            } else if self.repeated.get(c.at) == Some(&true) {
                c.at += 1;
            } else if !(c.eat(NEUTRAL)
                || c.eat(FILLER)
                || c.eat(SUBJECTS)
                || c.eat(turn::AUXILIARIES)
                || self.eat_link(&mut c))
            {
                return None;
            }
        }
        agreed.then_some(!asked)
    }

    /// A word of the action's name, or a verb that means the same: "reserve" for `book_table`.
    fn is_own_word(&self, c: Cursor) -> bool {
        // An action that needs a yes and is called `get_taxi` books one.
        let is_own_deed = |deed| self.deed == Some(deed) && deed != Deed::Find || self.deed == Some(Deed::Find) && deed == Deed::Book;
        c.peek().is_some_and(|word| {
            word.kind == Kind::Content
                && (holds(&self.names, word) || Deed::of(stem(&word.word)).is_some_and(is_own_deed))
        })
    }

    fn follows_own_word(&self, c: Cursor) -> bool {
        let is_statement = c.sees("is|are|was|will|would");
        is_statement
            && c.at > 0
            && (self.is_own_word(c.behind(1)) || self.repeated.get(c.at - 1) == Some(&true))
    }

    /// The "at" of "Thursday at 2", and the "make" of "make the booking".
    fn eat_link(&self, c: &mut Cursor) -> bool {
        let is_link = c.sees("at|on|in") && self.repeated.get(c.at + 1) == Some(&true)
            || c.sees("make the|make that|make my|place the|complete the|finalize the")
                && self.is_own_word(c.ahead(2));
        c.at += usize::from(is_link);
        is_link
    }
}

/// The length of `phrase`, if it is said here.
fn repeats(c: Cursor, phrase: &[Token]) -> Option<usize> {
    let matches = |phrase: &[Token]| {
        !phrase.is_empty()
            && phrase
                .iter()
                .enumerate()
                .all(|(at, word)| c.ahead(at).peek().is_some_and(|said| said.word == word.word))
    };
    // "Order A-1042" is also repeated as "A-1042".
    [Some(phrase), phrase.get(1..)].into_iter().flatten().find(|phrase| matches(phrase)).map(<[_]>::len)
}
