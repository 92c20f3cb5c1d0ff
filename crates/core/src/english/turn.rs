//! What a whole turn does, apart from any value in it: asks, backs out, thanks, stalls.

use super::grammar::{
    Cursor, Kind, Sentence, Token, Tokens, tokenize,
    words::{FILLER, NEGATION, NO, PRAISE, YES},
};
use super::verbs::Deed;
use crate::{Param, ParamType};

pub const DOUBT: &str =
    "maybe|perhaps|possibly|not sure|unsure|not certain|not know|dunno|no idea|depends|let me think";
pub const CONDITION: &str =
    "if|unless|provided|providing|assuming|as long as|so long as|on condition|once|until";
pub const QUESTION_WORDS: &str = "what|which|who|whom|whose|when|where|why|how";
pub const AUXILIARIES: &str =
    "is|are|am|was|were|do|does|did|can|could|will|would|shall|should|may|might|have|has";

pub const VACANT: &str = "available|availability|free|open";
const BACKING_OUT: &str = "exit|cancel|never mind|nevermind|nvm|forget it|forget that|forget about it|forget this|\
    stop|abort|quit|scrap that|scrap it|call it off|not anymore|changed my mind|give up";
/// Ways to back out that can also just turn one thing down.
const WAIVING: &str = "drop it|leave it|do not bother|not now|not interested";
const STALLING: &str = "wait|hold on|hang on|let me think|let me see|let me check|thinking|one moment|\
    one second|one sec|a moment|a second|a sec|a minute|more time|give me|about it|hm|hmmm|umm|uhh";
const THANKS: &str = "thanks|thank you|cheers|ta|appreciate it|much appreciated";
const GREETING: &str = "hi|hello|hey|good morning|good afternoon|good evening|bye|goodbye";

/// Whether `tokens` hold one of `core`, and otherwise only fillers and `padding`.
fn is_only(tokens: &Tokens, core: &[&str], padding: &[&str]) -> bool {
    let mut c = tokens.at(0);
    let mut found = false;
    while !c.is_done() {
        if core.iter().any(|phrases| c.eat(phrases)) {
            found = true;
        } else if !(padding.iter().any(|phrases| c.eat(phrases)) || c.eat(FILLER)) {
            return false;
        }
    }
    found
}

const AROUND_REFUSAL: &str = "no|nope|nah|ok|actually|sorry|just|wait|i|have|am|want to|would like to|let us|\
    can you|can we|you can|it|that|this|all|everything|the whole thing|then|now|anyway|you know what|\
    on second thought|on second thoughts";

fn backs_out(tokens: &Tokens) -> bool {
    is_only(tokens, &[BACKING_OUT, WAIVING], &[AROUND_REFUSAL])
}

/// Whether the turn backs out, given the question that it answers. To "Gift wrap?", "don't bother" is just a no,
/// and "changed my mind" may be a reason that is on offer.
pub fn backs_out_of(tokens: &Tokens, asked: Option<&Param>) -> bool {
    let is_yes_or_no = asked.is_some_and(|param| param.kind == ParamType::Boolean);
    let is_said =
        |label: String| tokenize(&label).iter().map(|it| &it.word).eq(tokens.iter().map(|it| &it.word));
    let is_choice = || asked.is_some_and(|param| param.values.iter().any(|it| is_said(param.label_of(it))));
    backs_out(tokens) && (!is_yes_or_no || tokens.has(BACKING_OUT)) && !is_choice()
}

/// Whether the turn says no and nothing else.
pub fn refuses(tokens: &Tokens) -> bool {
    const DECLINING: &str = "do not|do not do|do not confirm|do not go ahead|do not proceed|do not want|rather not|\
        would rather not|absolutely not|definitely not|certainly not|let us not|not really|not today|no need";
    let waits = tokens.has("wait") && !backs_out(tokens);
    !waits && is_only(tokens, &[BACKING_OUT, WAIVING, DECLINING, NO], &[AROUND_REFUSAL])
}

/// "I'm good" turns an offer down, and "I'm good with that" takes it.
pub fn refuses_politely(mut c: Cursor) -> bool {
    c.eat("i am|we are") && c.eat("good|fine|ok|alright|all right") && !c.sees("with|to")
}

pub fn thanks(tokens: &Tokens) -> bool {
    const AROUND: &str =
        "that is|all|it|very much|so much|a lot|for|your|the|help|bye|goodbye|again|many|no|i";
    is_only(tokens, &[THANKS], &[YES, PRAISE, AROUND])
}

/// Whether the turn only approves.
pub fn nods(tokens: &Tokens) -> bool {
    const AROUND: &str = "that|it|is|i|will|would|be|sounds|for me|then|let us";
    is_only(tokens, &[YES, PRAISE, "that one|take it|take that|do that"], &[AROUND])
}

/// Whether the turn only plays for time or nods along.
pub fn stalls(tokens: &Tokens) -> bool {
    const AROUND: &str = "ok|just|i|am|need|sorry|it is|that is";
    nods(tokens) || is_only(tokens, &[STALLING, "hmm|um|uh|er|nothing"], &[AROUND, PRAISE])
}

/// Whether the user missed what was said.
pub fn asks_to_repeat(tokens: &Tokens) -> bool {
    const REPEAT: &str = "what|huh|eh|sorry ?|pardon|excuse me|come again|repeat|say that again|say it again|\
        say again|read it back|read that back|read it again|not catch|not hear|one more time";
    const AROUND: &str = "sorry|wait|ok|i|did|can|could|would|you|say|was|that|it|me|again|the details|?";
    is_only(tokens, &[REPEAT], &[AROUND])
}

/// Whether the turn says that something is wrong: "change it", "that's a mistake", ".net, not .com".
pub fn finds_fault(sentence: &Sentence) -> bool {
    let contrasts = |c: Cursor| c.sees("not") && c.back_over(",").follows_if(Token::is_content);
    sentence.asks_for_change
        || sentence.has("wrong|incorrect|not right|not correct|instead|mistake")
        || sentence.places().any(contrasts)
}

/// Whether the user would leave a question unanswered.
pub fn withholds(tokens: &Tokens) -> bool {
    tokens.has(
        "skip|not have a|not have an|not have one|why do you|rather not|not want to give|\
        not want to say|do i have to",
    )
}

/// Whether the turn only leaves out the detail that is asked for.
pub fn skips(tokens: &Tokens) -> bool {
    const SKIP: &str =
        "skip|none|nobody|no one|leave it out|leave it blank|leave it empty|without|do not need one";
    is_only(tokens, &[SKIP], &[AROUND_REFUSAL, "one"])
}

pub fn starts_over(tokens: &Tokens) -> bool {
    const RESTART: &str = "start over|start again|restart|from scratch|from the beginning";
    is_only(tokens, &[RESTART], &[AROUND_REFUSAL, "start|?"])
}

/// Whether the turn turns down every one of some suggestions.
pub fn rejects_all(tokens: &Tokens) -> bool {
    const NONE: &str = "no|nope|nah|none|neither|not work|not suit|not make|not do|no good";
    const AROUND: &str = "of|those|these|them|they|that|any|either|work|works|suit|suits|are|is|do|does|\
        can|will|i|for|me|sorry|times";
    is_only(tokens, &[NONE], &[AROUND])
}

pub fn greets(tokens: &Tokens) -> bool {
    tokens.at(0).sees(GREETING) && !tokens.has("bye|goodbye")
}

pub fn retries(tokens: &Tokens) -> bool {
    const AGAIN: &str =
        "try again|try it again|try that again|retry|do it again|once more|one more time|one more try";
    is_only(tokens, &[AGAIN], &[AROUND_REFUSAL, YES, "could you|?"])
}

pub fn wants_help(tokens: &Tokens) -> bool {
    const HELP: &str = "help|what can you do|what else can you do|what do you do|what can i do|what can i say|\
        what are my options|what can you help with|what can you help me with|who are you|how does this work";
    is_only(tokens, &[HELP, GREETING], &["i|need|can you|me|for me|there|here|today|some|?"])
}

/// Whether the turn holds no detail, whatever was asked.
pub fn is_small_talk(tokens: &Tokens) -> bool {
    const SHRUG: &str = "why|sorry|skip|go back|ugh|argh|meh|lol|whatever|hurry|hurry up|come on|seriously";
    is_only(tokens, &[DOUBT, SHRUG], &["i|am|do|it|that|?"])
        || [asks_to_repeat, starts_over, refuses, thanks, stalls, wants_help].iter().any(|does| does(tokens))
}

/// Whether a question starts here. "Will Smith" and "do it" start none.
pub fn starts_question(mut c: Cursor) -> bool {
    c.sees(QUESTION_WORDS)
        || !c.sees("do it|do that|do this|do so|do the|have it|have a")
            && c.eat(AUXILIARIES)
            && c.sees("i|you|we|it|they|he|she|that|this|there|the|my|our|any|anything")
}

/// Whether the words here start a remark, and no name. "No. 4 Mill Lane" is an address.
pub fn opens_sentence(c: Cursor) -> bool {
    c.sees("i|we|no|make it|make that|but|because|too|very|sorry|it is|this is|my|call me|use|try|put|to|from|for|under|at|in")
        && !(c.sees("no .") && c.ahead(2).sees_if(|next| next.kind == Kind::Digits))
}

/// Whether a question or a command starts here: "anything open?", "tell me the price". Neither is an answer.
pub fn asks_or_orders(sentence: &Sentence, c: Cursor) -> bool {
    let deed = c.peek().and_then(Deed::of_word);
    starts_question(c) && !c.sees("how about|what about")
        || c.sees("any|anything|is|are|do|does") && sentence.has("?")
        || c.sees("talk to|talk with|speak to|speak with")
        || c.sees_noun() && c.ahead(1).sees("me|us") && !c.sees("call")
        || deed == Some(Deed::Find) && c.ahead(1).sees("the|my")
}

/// Whether the turn asks how things are. "Can we do Friday?" and "how about 3?" ask for a thing to be so.
pub fn is_inquiry(sentence: &Sentence) -> bool {
    const PROPOSING: &str =
        "can|could|may|would|will|shall|how about|what about|why not|is it possible|instead";
    let mut c = sentence.at(0);
    c.skip(FILLER);
    c.skip("and|but|ok|actually|wait|,|by the way");
    (starts_question(c) && !c.sees("do not")
        || c.sees("any|anything|got any|got anything") && sentence.has("?"))
        && !sentence.has(PROPOSING)
}

pub fn is_question(tokens: &Tokens) -> bool {
    let opens_clause = |c: &Cursor| c.at == 0 || c.follows(FILLER) || c.follows("and|but|ok|actually|wait");
    tokens.has("?") || tokens.places().filter(opens_clause).any(starts_question)
}

/// Whether the user orders or requests that a form be sent, with no negation, condition or doubt.
pub fn asks_to_submit(tokens: &Tokens) -> bool {
    const SENDING: &str = "submit|send it|send this|send that|send off|send the form|send this form|\
        send my form|send the message|send my message|send the request|send the application|press submit|\
        click submit|hit submit|press send|click send|hit send|save it|save this|save that|save the|save my";
    const REQUESTING: &str = "and|then|can you|could you|would you|will you|you can|let us|want you to|\
        like you to|i want to|would like to|ready to";
    const HEDGES: &str = "wait|hold|later|before|after|when|yet|stop|cancel|tomorrow|myself|might";
    let is_hedged = tokens.places().any(|c| c.sees_any(&[NEGATION, CONDITION, DOUBT, HEDGES]));
    let is_inquiry =
        tokens.places().any(|c| starts_question(c) && !c.sees("can you|could you|would you|will you"));
    let is_request = |c: Cursor| {
        let lead = c.back_over("please|just|now|also|kindly");
        let opens_clause = lead.previous().is_none_or(|token| token.kind == Kind::Mark && !token.is("\"|'"));
        opens_clause || lead.follows(YES) || lead.follows(REQUESTING)
    };
    let ends_on_send =
        |c: Cursor| c.sees("send|save") && c.ahead(1).peek().is_none_or(|next| next.is(".|!|please|now"));
    !is_hedged
        && !is_inquiry
        && tokens.places().any(|c| (c.sees(SENDING) || ends_on_send(c)) && is_request(c))
}
