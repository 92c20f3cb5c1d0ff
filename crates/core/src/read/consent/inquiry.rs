//! The question after a yes: "yes, and what does it cost?". It must ask for information and nothing else.

use crate::read::{
    grammar::{
        Cursor, Kind,
        words::{CHANGE, NEGATION, PRAISE, STOP, YES},
    },
    turn::{AUXILIARIES, CONDITION, DOUBT, QUESTION_WORDS},
};

const TELLING: &str = "tell me|tell us|let me know|let us know|inform me|remind me|find out|figure out|look up|\
    check if|check whether|check out whether|check to see|see if|confirm if|confirm whether|know|ask";
/// Verbs that ask to be told something only if their object is a fact.
const FETCHING: &str =
    "give|get|grab|find|fetch|provide|show|send|share|check|confirm|list|have|need|want|like|love";
const FACTS: &str = "their|address|phone|number|contact|price|cost|total|details|information|info|directions|\
    location|rating|duration|time|name|rate|fee|fare|status";
const WONDERING: &str = "to know|to find out|to ask|wonder|wondering|curious";

/// Words that make a question a reservation, or a request for something else.
const SECOND_THOUGHTS: &str = "but|however|although|though|except|instead|actually|rather|prefer|wait|hold|before|\
    first|only|sorry|cancel|stop|undo|make it|make that|make the|have it|get it|do it|put it|send it|\
    what about|how about|what if|a new|different|another|other|else|earlier|later|sooner|cheaper|\
    better|bigger|smaller|fewer|add|remove|wrong|mistake|sure|correct|that right|it right|this right|repeat|\
    again please|you say|you said|mean|pardon|i think|why|should i|should be|too late|next week|next month|that one";

/// Whether a question, or a request to be told something, starts here.
pub fn starts(mut c: Cursor) -> bool {
    let has_preposition = c.sees("in|at|from|to|on|for|by") && c.ahead(1).sees("what|which|how");
    if has_preposition
        || c.sees(QUESTION_WORDS)
        || c.sees("if you could|if you can|any idea|any chance|whether|their")
    {
        return true;
    }
    if c.eat("i|we|let me") {
        c.skip("would|will|am|was|also|just|still|really|want|wanted|need|like|love");
        return c.sees(WONDERING)
            || c.sees("know") && c.follows("let me")
            || names_a_fact(c) && c.follows(FETCHING)
            || asks_to_be_told(c) && c.follows("let me");
    }
    // "Would be great" has only lost its subject.
    let follows_verb = c.follows(AUXILIARIES);
    asks_to_be_told(c) && !c.sees("confirm the|have|need|want|like|love")
        || c.eat(AUXILIARIES)
            && !follows_verb
            && c.peek().is_some_and(|next| next.kind != Kind::Mark)
            && !["be|do|like|love|just|all", PRAISE, YES].iter().any(|phrases| c.sees(phrases))
}

/// Whether the sentence that starts here is a question by its mark alone: "Address?", "It starts when?".
pub fn is_marked(mut c: Cursor) -> bool {
    // "For Bob?" and "The red one?" query a detail.
    let starts_well = !c.sees("for|to|at|in|on|from|with|under|or");
    while !c.is_done() && !c.sees(STOP) {
        c.at += 1;
    }
    starts_well && c.sees("?") && !c.follows("one|ones|then")
}

fn asks_to_be_told(mut c: Cursor) -> bool {
    c.sees(TELLING) || c.eat(FETCHING) && names_a_fact(c)
}

/// "me the total cost", "their number"
fn names_a_fact(mut c: Cursor) -> bool {
    c.skip("me|us|with|the|a|an|some");
    let mut words = (0..4).map(|at| c.ahead(at)).take_while(|c| c.sees(FACTS) || c.sees_noun());
    c.sees(QUESTION_WORDS) || c.sees("if|whether|is|are") || words.any(|c| c.sees(FACTS))
}

/// Where the inquiry that starts here ends, if all of it is harmless.
pub fn end<'a>(mut c: Cursor<'a>, may_be_new_text: &dyn Fn(Cursor) -> bool) -> Option<Cursor<'a>> {
    let opening = c;
    let start = c.at;
    let mut is_about_a_wait = false;
    while !c.is_done() && !c.sees(STOP) {
        let is_harmless = c.sees("not") && c.follows("or")
            || c.sees("if") && is_whether(c, start)
            || c.sees("no") && c.follows("phone|contact")
            || c.sees("wait|before|until") && is_about_a_wait
            || c.sees("what about|how about") && c.ahead(2).sees("the|their") && names_a_fact(c.ahead(2));

        is_about_a_wait |= c.sees("how long|how much longer|how much time");
        let hedges =
            [SECOND_THOUGHTS, CHANGE, NEGATION, CONDITION, DOUBT].iter().any(|phrases| c.sees(phrases));
        // "Is it for Ada Byron?" may question a name that we cannot compare.
        let names_something =
            c.follows("in|at|to|for|from|under|be|it") && c.peek()?.capital && may_be_new_text(c);
        if hedges && !is_harmless || names_something || asks_for_a_deed(c) || c.at > start && starts_order(c)
        {
            return None;
        }
        c.at += 1;
    }
    // A lone "what?" says that the read-back was not heard.
    let was_heard = c.at > start + 1 || opening.sees(FACTS);
    c.skip(STOP);
    was_heard.then_some(c)
}

/// Whether this "if" opens a question, as in "tell me if", and sets no condition.
fn is_whether(c: Cursor, start: usize) -> bool {
    let is_polite = c.sees("if you could|if you can") && asks_to_be_told(c.ahead(3));
    let is_listed = c.back_over("also|,").follows("and|or") && c.at > start;
    let verb = c.back_over("please|also|,");
    is_polite
        || is_listed
        || verb.follows(TELLING)
        || verb.follows(WONDERING)
        || verb.follows("check|see|say|confirm")
}

/// "Can you" with any verb but one of telling, or "can I" with one of taking.
fn asks_for_a_deed(mut c: Cursor) -> bool {
    let is_to_us = c.eat(
        "can you|could you|would you|will you|can we|could we|shall we|can it|could it|can that|could that",
    );
    let is_to_self = !is_to_us && c.eat("can i|could i|may i|possible to");
    c.skip("please|also|kindly|just|happen to|be able to|,");
    (is_to_us || is_to_self && c.sees("get|have|use|come|go|pick|take|book")) && !asks_to_be_told(c)
}

/// Whether a new clause that is no question starts here: "and send it to Bob", "I want the red one".
fn starts_order(mut c: Cursor) -> bool {
    if starts(c) || c.follows(AUXILIARIES) || c.follows("that|what") {
        return false;
    }
    let opens_clause = c.back_over("please|also|then|just").follows(",|and");
    c.sees("i need|i want|i would like|we need|we want")
        || opens_clause && c.sees("i|we|it|my|make|let us")
        || opens_clause
            && c.take(|verb| verb.kind == Kind::Content).is_some()
            && c.sees("it|them|that|me|us|my|a|an|the")
}
