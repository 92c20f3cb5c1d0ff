//! The question after a yes: "yes, and what does it cost?". It must ask for information and nothing else.

use super::{
    grammar::{
        Cursor, Kind, Sentence,
        words::{CHANGE, NEGATION, PRAISE, STOP},
    },
    turn::{AUXILIARIES, CONDITION, DOUBT, QUESTION_WORDS},
};
use crate::{ParamType, declaration::Declaration};

const TELLING: &str = "tell me|tell us|let me know|let us know|inform me|remind me|give me|give us|get me the|get me their|\
    let me have|give the|grab me the|check out whether|confirm if|confirm whether|get the|get their|find out|find me the|find me their|find the|find their|provide|show me the|send me the|\
    send me their|share the|look up|check if|check whether|check to see|see if|know|ask";
const WANTING: &str = "i need|i want|i just wanted|i wanted|i would like|i would also like|i also need|i also want|i just need|i will need|i would love|i wonder|\
    i am wondering|i was wondering|i am curious";

/// Words that make a question a reservation or a request for something else.
const SECOND_THOUGHTS: &str = "but|however|although|though|except|instead|actually|rather|prefer|wait|hold|before|first|only|\
    sorry|cancel|stop|undo|make it|make that|make the|have it|get it|do it|put it|what about|how about|what if|\
    possible to|different|another|other|else|earlier|later|sooner|cheaper|better|bigger|smaller|fewer|add|remove|\
    wrong|mistake|sure|correct|that right|it right|repeat|you say|you said|mean|pardon|think|why|should i|too late|next week|next month";

/// Whether a question, or a request to be told something, starts here.
pub fn starts(mut c: Cursor) -> bool {
    let has_preposition = c.sees("in|at|from|to|on|for|by") && c.ahead(1).sees("what|which|how");
    if has_preposition || c.sees(QUESTION_WORDS) || c.sees(TELLING) || c.sees("if you could|if you can|any idea|whether|their") {
        return true;
    }
    if c.eat(WANTING) {
        return c.sees(
            "to know|to find out|their|if|whether|the address|the phone|the number|the price|the cost|a phone number",
        ) || c.sees(QUESTION_WORDS);
    }
    // "Would be great" has only lost its subject.
    let follows_verb = c.follows(AUXILIARIES);
    c.eat(AUXILIARIES)
        && !follows_verb
        && c.peek().is_some_and(|next| next.kind != Kind::Mark)
        && !c.sees("be|do|like|love|just|all")
        && !c.sees(PRAISE)
}

/// Where the inquiry that starts here ends, if all of it is harmless.
pub fn end<'a>(sentence: &'a Sentence, mut c: Cursor<'a>, action: &Declaration) -> Option<Cursor<'a>> {
    let has_text = action.params.iter().any(|param| param.kind == ParamType::String);
    let start = c.at;
    let mut is_about_a_wait = false;
    while !c.is_done() && !c.sees(STOP) {
        let is_harmless = c.sees("not") && c.follows("or")
            || c.sees("if") && is_whether(c, start)
            || c.sees("no") && c.follows("phone|contact")
            || c.sees("wait|before|until") && is_about_a_wait;
        is_about_a_wait |= c.sees("how long|how much longer|how much time");
        let hedges =
            [SECOND_THOUGHTS, CHANGE, NEGATION, CONDITION, DOUBT].iter().any(|phrases| c.sees(phrases));
        // "Is it for Ada Byron?" may question a name that we cannot compare.
        let names_something =
            has_text && c.follows("in|at|to|for|from|under") && c.peek()?.capital && c.sees_noun();
        if hedges && !is_harmless || names_something || asks_for_a_deed(c) || c.at > start && starts_order(c)
        {
            return None;
        }
        c.at += 1;
    }
    // A lone "what?" says that the read-back was not heard.
    let says_enough = sentence.slice(start..c.at).len() > 1;
    c.skip(STOP);
    says_enough.then_some(c)
}

/// Whether this "if" opens a question, as in "tell me if", and sets no condition.
fn is_whether(c: Cursor, start: usize) -> bool {
    let is_polite = c.sees("if you could|if you can") && c.ahead(3).sees(TELLING);
    let is_listed = c.back_over("also|,").follows("and|or") && c.at > start;
    is_polite
        || is_listed
        || c.back_over("please|also|,")
            .follows("tell me|tell us|know|find out|check|see|ask|wonder|wondering|curious|inform me")
}

/// "Can you" with any verb but one of telling.
fn asks_for_a_deed(mut c: Cursor) -> bool {
    if !c.eat(
        "can you|could you|would you|will you|can we|could we|shall we|can it|could it|can that|could that",
    ) {
        return c.eat("can i|could i|may i")
            && c.sees("get a|get an|have a|have an|use|come|go|pick|take|pay|book|switch") && !c.ahead(2).sees("number|phone|contact|address");
    }
    c.skip("please|also|kindly|just|happen to|be able to|,");
    !c.sees(TELLING)
}

/// Whether a new clause that is no question starts here: "and send it to Bob", "I want the red one".
fn starts_order(mut c: Cursor) -> bool {
    if starts(c) {
        return false;
    }
    let opens_clause = c.back_over("please|also|then|just").follows(",|and");
    let is_wish = c.sees(WANTING) && !c.follows(AUXILIARIES) && !c.follows("that|what")
        || opens_clause && c.sees("i|we|it|my|make|let us");
    is_wish
        || opens_clause
            && c.take(|verb| verb.kind == Kind::Content).is_some()
            && c.sees("it|them|that|me|us|my|a|an|the")
}
