//! The clauses that agree: an answer ("yes"), a verdict ("that sounds good") and an order ("book it").

use super::{COURTESY, PAUSE, read_back::ReadBack};
use crate::english::grammar::Cursor;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// It may stand beside a yes, and is none itself.
    None,
    /// It may only mean "I heard you".
    Weak,
    Firm,
}

const ANSWER: &str = "yes|yeah|yea|yep|yup|ya|yah|yeh|ye|y|aye|affirmative|of course|sure thing|you bet|for sure|permission granted|👍|✅";
/// Firm as a word on its own.
const EXACT: &str = "correct|perfect|exactly|precisely|absolutely|definitely|certainly|indeed|confirmed|agreed|\
    approved|spot on";
/// Weak as a word on its own, and firm when said of the read-back.
const GOOD: &str = "good|great|right|cool|nice|excellent|awesome|fantastic|wonderful|terrific|lovely|brilliant|\
    super|amazing|ideal|accurate|acceptable|suitable|delightful|sweet|true";
/// "That's ok" and "that's fine, thanks" also turn an offer down.
const TOLERABLE: &str = "ok|k|alright|all right|fine";
const GO_AHEAD: &str = "go ahead|proceed|to proceed|continue|carry on|go for it|confirm";
const NOD: &str = "sure|no problem|👌";

/// What may follow an answer and adds nothing to it.
const ECHO: &str =
    "it is|i do|i am|i would|you may|i am ready|go on|go on then|you can go on|no changes|nothing to change";

const SUBJECT: &str = "that|this|it|everything|all|all that|all of that|those|the details|those details|the information|that information|that info";
const LINK: &str = "is|are|sounds|sound|looks|seems|will be|would be|should be";
const DEGREE: &str =
    "all|very|really|just|quite|pretty|absolutely|exactly|precisely|perfectly|totally|indeed";
const TO_ME: &str = "for me|for me too|to me|with me|by me|for us|with us";

/// Takes one clause that agrees.
pub fn clause(c: &mut Cursor, read_back: &ReadBack) -> Option<Strength> {
    // Said with no pause, this is sarcasm.
    if c.sees("yeah right") {
        return None;
    }
    let is_firm =
        c.attempt(|c| order(c, read_back)).or_else(|| c.attempt(|c| statement(c, read_back))).is_some();
    if is_firm || c.eat(ANSWER) {
        return Some(Strength::Firm);
    }
    c.attempt(verdict).or_else(|| c.attempt(lone_word)).or_else(|| {
        c.need(ECHO).filter(|()| c.is_done() || c.sees(PAUSE) || c.sees(COURTESY)).map(|()| Strength::None)
    })
}

/// In "exactly when does it arrive" the word belongs to what follows it.
fn lone_word(c: &mut Cursor) -> Option<Strength> {
    c.eat("very|all");
    let is_exact = c.eat(EXACT);
    (is_exact || c.eat(TOLERABLE) || c.eat(GOOD) || c.eat(NOD)).then_some(())?;
    let is_firm = c.eat(TO_ME) || is_exact || c.follows("all good");
    ends_clause(*c).then_some(if is_firm { Strength::Firm } else { Strength::Weak })
}

fn ends_clause(c: Cursor) -> bool {
    c.is_done()
        || c.sees_any(&[PAUSE, COURTESY, ANSWER, EXACT, GOOD, TOLERABLE, NOD, SUBJECT])
        || c.sees_any(&[GO_AHEAD, "and|then|let us|do it"])
        || c.ahead(1).sees("it") && c.sees_noun()
}

/// "That is all correct", "sounds good to me"
fn verdict(c: &mut Cursor) -> Option<Strength> {
    let has_subject = c.eat(SUBJECT);
    c.eat("all|you have|you said");
    let is_bare = !c.sees(LINK) || c.sees("is");
    (c.eat(LINK) || has_subject).then_some(())?;
    c.eat("sound|sounds");
    let is_tolerable = c.sees(TOLERABLE);
    if !is_tolerable {
        c.skip(DEGREE);
    }
    // "That is exactly" is no sentence, and `DEGREE` has taken that word.
    (c.eat(TOLERABLE) || c.eat(GOOD) || c.eat(EXACT)).then_some(())?;
    Some(match (c.eat(TO_ME), is_bare && is_tolerable) {
        (false, true) if !c.follows("fine") || c.sees(", thanks|thanks|, thank you|thank you") => {
            Strength::None
        }
        _ => Strength::Firm,
    })
}

/// "That works", "that's what I want", "you got it", "I agree"
fn statement(c: &mut Cursor, read_back: &ReadBack) -> Option<()> {
    if c.eat("you are|you got|you have|you have got|you have gotten|you heard") {
        let is_whole = c.eat("it|that|everything|all the details") && c.follows("got it|got that|have it");
        c.skip(DEGREE);
        return (c.eat("right|correct|correctly") || is_whole).then_some(());
    }
    if c.eat("i confirm|i can confirm|i agree|i approve|i accept|i would like that|i would love that|i want that|i want this|i like that|i will take it|i will take them") {
        c.eat("of|to|with");
        c.attempt(|c| c.sees("the").then(|| read_back.object(c))?);
        c.skip(SUBJECT);
        return Some(());
    }
    if c.eat("i am good with|i am fine with|i am ok with|i am happy with") {
        return c.need(SUBJECT);
    }
    let has_subject = c.eat(SUBJECT);
    // People also type "that's works".
    if has_subject && c.eat("is") && !c.sees("works|work|should") {
        c.attempt(|c| c.need(DEGREE).filter(|()| !c.sees("i")));
        let wish = |c: &mut Cursor| {
            c.need("what i|all i")?;
            c.need("want|need|wanted|needed|would like|asked for|am looking for|was looking for")?;
            c.eat("to do|to hear|from you");
            Some(())
        };
        return c.attempt(wish).or_else(|| c.need("it|the one|the plan|a yes|everything")).or_else(|| {
            c.sees("the").then(|| read_back.object(c))?.filter(|()| ends_clause(*c) || c.eat("i want"))
        });
    }
    c.eat("all");
    let has_modal = has_subject && c.eat("will|would|should");
    c.need(if has_modal {
        "work|do|do it|be it|suit me"
    } else {
        "works|work for me|makes sense|suits|suits me|sounds like a plan"
    })?;
    c.skip("out|well|very well|just fine|fine|great|perfectly|nicely");
    c.eat(TO_ME);
    Some(())
}

/// "Go ahead", "let's do that", "you can make the booking now"
fn order(c: &mut Cursor, read_back: &ReadBack) -> Option<()> {
    c.eat("let us|you can|you may|i want to|i would like to|i would like you to");
    if c.eat(GO_AHEAD) {
        c.attempt(|c| {
            c.eat("with");
            read_back.object(c)
        });
    } else if !(c.eat("do it|do that|do this|do so") || c.follows("please") && c.eat("do") && ends_clause(*c))
    {
        let follows_yes = c.back_over(",|.|!|please").follows(ANSWER);
        read_back.verb(c)?;
        // "Book" alone may be the start of a new request.
        let is_whole = c.at > 1 && (c.is_done() || c.sees("now|.|!|,")) || follows_yes && c.sees(COURTESY);
        read_back.object(c).or(is_whole.then_some(()))?;
    }
    c.skip("now|further|for me");
    Some(())
}
