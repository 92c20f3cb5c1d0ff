//! The question after a yes: "yes, and what does it cost?". It must ask for information and nothing else.

use super::statement::{ReadBack, Stance};
use crate::read::{
    grammar::{
        Cursor, Kind,
        list::Entries,
        words::{CHANGE, NEGATION, PRAISE, STOP, Stems, YES, is_one_edit, stem},
    },
    turn::{AUXILIARIES, CONDITION, DOUBT, QUESTION_WORDS},
    verbs::Deed,
};

const TELLING: &str = "telling me|letting me know|explain|describe|state the|mention the|say me|provide the|\
    provide me the|provide me with the|give me an idea|advise|specify|clarify|tell me|tell us|let me know|\
    let us know|inform me|remind me|find out|figure out|look up|check if|check whether|check out whether|\
    check to see|check on|see if|see whether|confirm if|confirm whether|know|ask";
/// Verbs that ask to be told something only if their object is a fact.
const FETCHING: &str = "give|get|grab|find|fetch|provide|show|send|share|tell|check|confirm|list|see|have|need|\
    want|like|love|text|pull up|search for|look for|look into|help me with|help me find|help me get";
const FACTS: &str = "their|address|phone|number|contact|price|cost|total|detail|information|info|direction|\
    location|rating|duration|time|name|rate|fee|fare|status|telephone|length|charge|estimate|website";
const WONDERING: &str = "to know|in knowing|to hear the|to learn|to find out|to ask|wonder|wondering|curious";

/// Words that make a question a reservation, or a request for something else.
const SECOND_THOUGHTS: &str = "but|however|although|though|except|instead|actually|rather|prefer|wait|hold|\
    before|first|only|sorry|cancel|stop|undo|make it|make that|make the|have it|get it|do it|put it|send it|\
    otherwise|what about|how about|what if|a new|different|another|other|else|earlier|later|sooner|cheaper|\
    longer|shorter|closer|better|bigger|smaller|fewer|add|remove|wrong|mistake|sure|correct|that right|\
    it right|this right|repeat|again please|was that|you say|you said|i say|i said|mean|pardon|i think|why|\
    should i confirm|should be|too late|next week|next month|that one|ask my|come too|come along|join us|\
    get out of|back out|then i|i will decide|anything|something|somewhere|available at";

/// Whether a question, or a request to be told something, starts here.
pub fn starts(mut c: Cursor) -> bool {
    let has_preposition = c.sees("in|at|from|to|on|for|by") && c.ahead(1).sees("what|which|how");
    let is_mistyped = c.peek().is_some_and(|word| {
        let mut meant = Entries::like("what|whats|when|where|which|how|does|could|tell", &word.word);
        word.kind == Kind::Content && meant.any(|meant| is_one_edit(&word.word, meant))
    });
    if is_mistyped && c.ahead(1).sees("is|are|will|the|their|much|long|me|you|it|they|do|does")
        || has_preposition
        || c.sees(QUESTION_WORDS)
        || c.sees("if you could|if you can|any idea|any chance|whether|their")
    {
        // "When my friend replies" is a condition.
        return !c.eat("when|where") || c.sees(AUXILIARIES) || c.sees("exactly|and|about|at|in|to|?");
    }
    if c.eat("i|we|it would help|it would be nice|it would be good") {
        c.skip(
            "would|will|am|was|be|going to|interested|also|just|still|really|want|wanted|need|like|\
            love|wish|to get|to have",
        );
        return c.sees(WONDERING) || names_a_fact(c) && c.follows(FETCHING);
    }
    // In "let me check if" and "I'll find out", the user goes off to do it.
    let is_own_errand = c.back_over("will|to|should|just|need|have|want|go").follows("i|we|let me");
    // "Would be great" has only lost its subject.
    let follows_verb = c.follows(AUXILIARIES);
    asks_to_be_told(c) && !is_own_errand && !c.sees("confirm the|have|need|want|like|love")
        || c.sees("let me have|need to know|want to know|just wondering")
        || c.follows(STOP) && c.sees("need|want") && names_a_fact(c.ahead(1))
        || c.eat(AUXILIARIES)
            && !follows_verb
            && c.peek().is_some_and(|next| next.kind != Kind::Mark)
            && !["be|do|like|love|just|all", PRAISE, YES].iter().any(|phrases| c.sees(phrases))
}

/// Takes the "however" of "however, can you tell me the address?". "But" is more often a reservation.
pub fn eat_aside(c: &mut Cursor) -> bool {
    let aside = |c: &mut Cursor| {
        c.need("however|though")?;
        c.eat(",");
        let mut request = *c;
        (request.eat("can you|could you") && asks_to_be_told(request)).then_some(())
    };
    c.attempt(aside).is_some()
}

/// Whether a question with no verb in front starts here: "Address?", "It starts when?", "Phone number, please."
pub fn is_verbless(mut c: Cursor) -> bool {
    c.skip("and|also|the");
    let opening = c;
    while !c.is_done() && !c.sees(STOP) {
        c.at += 1;
    }
    // "For Bob?" and "The red one?" query a detail.
    let is_marked =
        c.sees("?") && !c.follows("one|ones|then") && !opening.sees("for|to|at|in|on|from|with|under|or");
    is_marked && (is_fact(opening) || opening.back_over("and|also|the|,").follows(STOP))
        || is_fact(opening) && c.back_over("please|,").follows(FACTS) && c.follows("please")
}

/// Whether the rest of the sentence only lists facts: "and the price". "And the time" may be about to correct it.
pub fn lists_facts(mut c: Cursor, read_back: &ReadBack) -> bool {
    if !c.eat("and|also") && !c.follows(STOP) {
        return false;
    }
    c.skip("also|the");
    let words = (0..8).map(|at| c.ahead(at));
    let mut others =
        words.skip_while(|&c| is_fact(c) && !read_back.names_param(c) || c.sees("and|the|,|too|as|well"));
    is_fact(c) && others.next().is_some_and(|end| end.is_done() || end.sees(STOP))
}

fn asks_to_be_told(mut c: Cursor) -> bool {
    c.sees(TELLING) || c.eat(FETCHING) && names_a_fact(c)
}

/// "me the total cost", "their number"
fn names_a_fact(mut c: Cursor) -> bool {
    c.skip("me|us|with|the|a|an|some");
    // "A lower price" and "time" are things to want, not to know.
    if c.follows("a|an") && c.ahead(1).sees_noun() && c.peek().is_some_and(|word| word.word.ends_with("er"))
        || c.sees("time") && !c.follows("the")
    {
        return false;
    }
    let mut words = (0..4).map(|at| c.ahead(at)).take_while(|c| is_fact(*c) || c.sees_noun());
    // Whatever they are, "the year of the film" and "the owner and the year" are not things to be handed.
    let is_attribute =
        c.follows("me the") && c.sees_noun() && c.ahead(1).sees("of the|of this|of that|of it|and");
    c.sees(QUESTION_WORDS)
        || c.sees("if|whether|is|are|type of|kind of")
        || is_attribute
        || words.any(is_fact)
}

fn is_fact(c: Cursor) -> bool {
    c.peek().is_some_and(|word| Stems::lists(FACTS, stem(&word.word)))
}

/// Where the inquiry that starts here ends, if all of it is harmless.
pub fn end<'a>(mut c: Cursor<'a>, read_back: &ReadBack, stance: Stance) -> Option<Cursor<'a>> {
    let opening = c;
    let is_firm = stance == Stance::Agrees;
    let mut is_about_a_wait = false;
    while !c.is_done() && !c.sees(STOP) {
        let hedges =
            [SECOND_THOUGHTS, CHANGE, NEGATION, CONDITION, DOUBT].iter().any(|phrases| c.sees(phrases))
                && !(is_idle(c, opening.at)
                    || is_about_a_wait && c.sees("wait|before|until")
                    || is_firm && c.at > opening.at && is_subject_matter(c, read_back));
        is_about_a_wait |=
            c.sees("how long|how much longer|how much time|how many minutes|how many hours|how many days");
        // "Is it for Ada Byron?" may question a name that we cannot compare.
        let is_placed = c.follows("in|at|to|for|from|under|be|it") && !c.follows("close to|next to|far from")
            || !is_firm && c.at == opening.at + 1;
        let names_something = is_placed && c.peek()?.capital && read_back.may_be_new_text(c);
        if hedges
            || names_something
            || !is_firm && shows_it_was_missed(c, read_back)
            || asks_for_a_deed(c)
            || c.at > opening.at && starts_order(c)
        {
            return None;
        }
        c.at += 1;
    }
    // A lone "what?" says that the read-back was not heard.
    (c.at > opening.at + 1 || is_fact(opening) || opening.sees("when|where")).then_some(c)
}

/// Whether the word of doubt here is only part of how a question is put: "or *not*", "tell me *if*".
fn is_idle(c: Cursor, start: usize) -> bool {
    c.sees("not|no") && c.follows("or")
        || c.sees("if") && is_whether(c, start)
        || c.sees("prefer") && c.follows("you|they")
        || c.sees("no") && c.follows("phone|contact")
        || c.sees("anything|something|somewhere") && c.ahead(1).sees("i|we|to|about")
        || c.sees("available at") && c.ahead(2).sees("the|this|that")
        || c.sees("longer") && c.follows("much")
        || c.sees("what about|how about") && names_a_fact(c.ahead(2))
}

/// Whether the word of doubt here belongs to what is asked about: "the *first* train", "if I'm late".
/// Only a firm yes gets the benefit of this doubt.
fn is_subject_matter(c: Cursor, read_back: &ReadBack) -> bool {
    let next = c.ahead(1);
    let is_ours = read_back.is_known(next)
        || read_back.names_param(next)
        || next.sees("one|ones|time|times|option|options");
    !c.follows(",|and")
        && (c.sees("if|once") && !c.follows("it|that|only")
            || c.sees("not|without") && !c.back_over(AUXILIARIES).follows("i|we|,|that|this|it|?")
            || c.sees("first|only") && c.follows("the")
            || c.sees("other|no") && next.sees_noun() && !is_ours
            || c.sees("before")
                && !next.sees("you|that|we go|i go|i say|i confirm|i decide|i agree|i commit|i book")
                && next.sees("i|we|the|it|they")
            || c.sees("hold|stop") && c.follows("it|they|a|any|each")
            || c.sees("change|wait") && c.follows("have to"))
}

/// After a mere "ok", "which club?" and "what was it again?" say that the read-back was not taken in.
fn shows_it_was_missed(c: Cursor, read_back: &ReadBack) -> bool {
    let next = c.ahead(1);
    c.sees("again|said|was it")
        || c.follows("what|which")
            && read_back.names_param(c)
            && !next.sees_noun()
            && !next.sees("do|does|will")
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

/// "Can you" with a verb that acts on something, or "can I" with one of taking. "Can we smoke there?" only asks.
fn asks_for_a_deed(mut c: Cursor) -> bool {
    let is_to_us = c.eat(
        "can you|could you|would you|will you|do you mind|would you mind|can we|could we|shall we|\
            can it|could it|can that|could that",
    );
    let is_to_self = !is_to_us && c.eat("can i|could i|may i|possible to");
    c.skip(
        "please|also|kindly|just|possibly|happen to|be able to|be so kind as to|be kind enough to|\
        help me to|go ahead and|,",
    );
    let acts_on_nothing =
        c.peek().is_some_and(|verb| verb.kind == Kind::Content && Deed::of(stem(&verb.word)).is_none())
            && c.ahead(1).sees("there|here|inside|outside|nearby|in the|on the|?");
    // "Can I get a drink there?" asks about the place.
    let is_about_the_place =
        !c.ahead(1).sees("it|that|them|one") && (2..6).any(|at| c.ahead(at).sees("there|with me|with us"));
    (is_to_us && !acts_on_nothing
        || is_to_self && c.sees("get|have|use|come|go|pick|take|book") && !is_about_the_place)
        && !asks_to_be_told(c)
}

/// Whether a new clause that is no question starts here: "and send it to Bob", "I want the red one".
fn starts_order(mut c: Cursor) -> bool {
    if starts(c) || c.follows(AUXILIARIES) || c.follows("that|what|if|case") {
        return false;
    }
    let opens_clause = c.back_over("please|also|then|just").follows(",|and");
    c.sees("i need|i want|i would like|we need|we want")
        || opens_clause
            && c.sees("i|we|it|my|make|let us")
            && !c.sees("i might need to|i may need to|i forgot")
        || opens_clause
            && c.take(|verb| verb.kind == Kind::Content).is_some()
            && c.sees("it|them|that|me|us|my|a|an|the")
}
