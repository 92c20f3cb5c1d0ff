//! Drops the values that a speaker rules out or takes back: "not Monday", "at 2, sorry, 3".

use super::target::Candidate;
use crate::english::grammar::{Sentence, Span};

const LEAD_INS: &str =
    "on|at|for|in|to|the|a|an|my|from|with|do|make|it|want|need|like|be|free|available|until|till";
pub const RULES_OUT: &str = "not|never|instead of|rather than|other than|except|anything but|anyone but|\
    everything but|all but|apart from|any day but|any time but|no longer|am busy|am away";
const FAILS: &str = "is not|does not|will not|would not|is no good|is bad|is wrong|is out|was wrong|is too";
pub const TAKES_BACK: &str = "no|nope|sorry|i mean|i meant|actually|wait|oops|rather|make it|make that|\
    scratch that|correction|change|on second thought|on second thoughts";

/// Adds `candidate` to those before it, in place of one that it takes back.
pub fn settle(settled: &mut Vec<Candidate>, mut candidate: Candidate, sentence: &Sentence) {
    if is_ruled_out(&candidate.span, sentence) {
        return;
    }
    if let Some(earlier) = settled.pop_if(|earlier| replaces(&candidate, earlier, sentence)) {
        candidate.rank = candidate.rank.max(earlier.rank);
    }
    settled.push(candidate);
}

fn is_ruled_out(span: &Span, sentence: &Sentence) -> bool {
    let before = sentence.at(span.start).back_over(LEAD_INS);
    // "I don't have my calendar with me today" names no day.
    let mut clause = (0..12)
        .map(|back| before.behind(back))
        .take_while(|c| !c.follows(",|.|!|?|;|-|but|so|and|then|instead"));
    let is_remark = sentence.at(span.start).sees("today|now") && clause.any(|c| c.follows("not"));
    is_remark || before.follows(RULES_OUT) && !before.follows("why not") || sentence.at(span.end).sees(FAILS)
}

fn replaces(later: &Candidate, earlier: &Candidate, sentence: &Sentence) -> bool {
    let between = earlier.span.end..later.span.start;
    let has = |phrases| between.clone().any(|at| sentence.at(at).sees(phrases));
    // "Move it from Monday to Friday", "change my 2pm to 3"
    let is_from_to = sentence.asks_for_change
        && has("to")
        && !has("and|,")
        && !sentence.at(earlier.span.start).back_over("the|a").follows("to");
    let after = sentence.at(later.span.end);
    // "I finish at 5, so 6 would be good"
    let is_concluded = sentence.at(later.span.start).back_over(LEAD_INS).follows("so");
    let is_taken_back =
        has(TAKES_BACK) || is_concluded || has("so") && after.sees("in total|total|altogether");
    let is_preferred = after.sees("instead") && !after.sees("instead of") && later.rank >= earlier.rank;
    // In "2 rooms, no, 3" the 3 has no words of its own to earn a rank.
    let adds_nothing =
        sentence.slice(between.clone()).iter().skip(1).all(|it| !it.is_content() && !it.is("and"));
    let is_bare = adds_nothing && (!after.sees_noun() || after.sees("total"));
    // "No soya, oat"
    let was_declined = sentence.at(earlier.span.start).follows("no")
        && later.value.is_string()
        && between.len() < 3
        && has(",");
    is_from_to || is_preferred || was_declined || is_taken_back && (is_bare || later.rank >= earlier.rank)
}
