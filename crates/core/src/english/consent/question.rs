//! The question after a firm yes. It may ask for a fact, and for nothing else.

use super::read_back::ReadBack;
use crate::english::{
    grammar::{
        Cursor, Kind,
        words::{CHANGE, NEGATION, STOP},
    },
    turn::{AUXILIARIES, CONDITION, DOUBT, QUESTION_WORDS},
    verbs::Deed,
};

const TELL: &str =
    "tell me|remind me|let me know|to know|you know|can i know|may i know|can i ask|whether|any chance";
const LOOK_INTO: &str = "find out|check|look up|confirm if|confirm whether";
/// These ask to be told something only if their object is a fact.
const FETCH: &str = "give|get|grab|find|have|need|like|provide|send";
const FACT: &str = "address|phone|telephone|number|contact|price|cost|total|rating|location|directions|duration|details|information";
const INVERTED: &str = "is|are|was|does|do they|do i|do you|did they|have they|will it|will i|will they|will the|\
    will this|will there";
/// These make a question a reservation, or a request for something else.
const SECOND_THOUGHT: &str = "but|however|though|except|instead|actually|rather|only|first|then|cancel|stop|undo|sure|\
    right|correct|wrong|what about|how about|why|other|another|different|new|else|anything|something|earlier|later|\
    cheaper|lower|better|possible|available at|mind";
const WAITING: &str = "before|until|wait";
/// The "if" of "tell me if" sets no condition, and the "not" of "or not" denies nothing.
const IDLE: &str = "me if|know if|out if|check if|see if|confirm if|say if|and if|or not|or no";

/// Takes one question, if it is only an aside.
pub fn aside(c: &mut Cursor, read_back: &ReadBack) -> Option<()> {
    let start = *c;
    let asks_for_fact = opening(start)?;
    let mut is_about_a_wait = false;
    while !(c.is_done() || c.sees(STOP) || c.sees(",") || c.sees("and") && opening(c.ahead(1)).is_some()) {
        is_about_a_wait |= c.sees("how long|how much longer");
        if c.eat(IDLE)
            || is_about_a_wait && c.eat(WAITING)
            || asks_for_fact && c.eat("what about|i need|i would like")
        {
            continue;
        }
        let hedges = c.sees_any(&[SECOND_THOUGHT, WAITING, CHANGE, NEGATION, CONDITION, DOUBT]);
        // "The address of the Riverside Club" names a detail without asking about it.
        let is_about_it =
            read_back.is_asked_about(*c) || read_back.is_part(*c) || !asks_for_fact && read_back.is_named(*c);
        let is_symbol = c.peek()?.kind == Kind::Mark && !c.sees("-|'|/|&");
        (!hedges && !is_symbol && !is_about_it && !starts_wish(*c)).then(|| c.at += 1)?;
    }
    // A lone "what?" says that the read-back was not heard.
    (c.at > start.at + 1 && !c.follows(TELL) || asks_for_fact || c.sees("and") || start.follows("and"))
        .then(|| c.skip("?"))
}

/// If a question starts here, whether it names the fact that it wants.
fn opening(start: Cursor) -> Option<bool> {
    let clause = || (0..16).map(|at| start.ahead(at)).take_while(|c| !c.is_done() && !c.sees(".|!|;|,"));
    let names_fact =
        |c: Cursor| (0..7).map(|at| c.ahead(at)).take_while(|c| !c.sees(STOP)).any(|c| c.sees(FACT));
    let mut c = start;
    c.eat("in|at|from|to");
    // "When my friend replies" is a condition.
    if c.sees(QUESTION_WORDS) && (!c.sees("when") || c.ahead(1).sees(AUXILIARIES) || c.ahead(1).sees("and")) {
        return Some(names_fact(c));
    }
    // A request, after any courtesies: "could you also", "I would like to".
    let is_courtesy = |c: &Cursor| {
        c.sees_if(|word| word.kind == Kind::Function || word.is("wanted|still")) && !c.sees("it|that|them")
    };
    let verbs = || (0..=clause().take_while(is_courtesy).count()).map(|at| start.ahead(at));
    let fetches = |c: Cursor| c.sees(FETCH) && names_fact(c.ahead(1)) || c.sees("find me who|find me what");
    // "Let me check" and "I'll find out" put the yes off.
    let tells = |c: Cursor| {
        c.sees(TELL) || c.sees(LOOK_INTO) && !verbs().take(c.at - start.at).any(|c| c.sees("i|me|we|us"))
    };
    if let Some(verb) = verbs().find(|c| tells(*c) || fetches(*c)).filter(|_| !start.sees("to")) {
        return Some(names_fact(verb.ahead(1)));
    }
    // "Can I park there?" asks what is allowed, and "can I take the later one?" asks for a change.
    let is_permission =
        start.sees("can i") && start.ahead(2).sees_noun() && clause().any(|c| c.sees("there"));
    // "Their rating?" needs no verb.
    let is_short =
        c.at == start.at && !start.sees("can|could|my") && names_fact(start) && clause().any(|c| c.sees("?"));
    (start.sees(INVERTED) || is_permission || is_short).then_some(is_short && !start.sees(INVERTED))
}

/// A wish or an order that follows with no full stop: "send it to Bob", "I want the red one".
fn starts_wish(c: Cursor) -> bool {
    let is_deed = c.sees("make|put|use") || c.sees_if(|word| Deed::of_word(word).is_some());
    c.sees("i want|i need|i would like|we want|we need") && !c.follows("that|what|do") && opening(c).is_none()
        || is_deed && !c.follows("i") && c.ahead(1).sees("it|them|that|my")
}
