//! An enum's choices: by value or label, by a word that only one of them has, or by a number in a band.

use super::{
    count,
    target::{Attention, CLEAR, CUED, Candidate, Target, direction},
    wordings::{Wording, Wordings},
};
use crate::english::grammar::{
    Cursor, Entity, Kind, Mention, Sentence, Token, Tokens,
    number::Amount,
    words::{is_form_of, is_slip, listed, singular, stem},
};

pub fn candidates(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let wordings = Wordings::of(target.param);
    // The "pounds" of "60 pounds". Its span is empty, since the amount has the words.
    let currency = |mention: &Mention| {
        let Entity::Number(Amount { currency: Some(said), .. }) = mention.entity else { return None };
        let choice = wordings.having_one(|word| listed(said.unit().words, word))?;
        Some(Candidate::new(mention.span.end..mention.span.end, choice, CLEAR + CUED))
    };
    let mut candidates: Vec<_> = sentence.mentions.iter().take(8).filter_map(currency).collect();
    let mut c = sentence.at(0);
    while !c.is_done() {
        let candidate = whole(c, &wordings, target)
            .or_else(|| in_band(c, &wordings.all, target, sentence))
            .or_else(|| by_number(c, &wordings, target))
            .or_else(|| joined_to_label(c, &wordings.all, target))
            .or_else(|| by_one_word(c, &wordings, target, sentence))
            .filter(|_| !(target.is_asked() && c.follows("what is|what does|how much is")))
            .filter(|candidate| !is_part_of_other_value(candidate, sentence));
        c.at = candidate.as_ref().map_or(c.at + 1, |candidate| candidate.span.end);
        candidates.extend(candidate);
    }
    candidates
}

/// The "sales" of "sales@example.com" is no choice, nor is the "2" of "2 pm".
fn is_part_of_other_value(Candidate { span, rank, .. }: &Candidate, sentence: &Sentence) -> bool {
    let Some(mention) = sentence.mention_over(span.start) else { return false };
    let is_day = matches!(mention.entity, Entity::Day(_));
    let covers_it = mention.span.start == span.start && mention.span.end <= span.end;
    // In "move it to Friday", the day is not the one in a record's label.
    let is_new_day = is_day && sentence.asks_for_change && sentence.at(mention.span.start).follows("to");
    is_new_day && *rank < 0 || !(covers_it || is_day && sentence.at(span.start).sees_if(Token::is_word))
}

/// The longest wording that is said in full here.
fn whole(c: Cursor, wordings: &Wordings, target: &Target) -> Option<Candidate> {
    let (wording, end) = wordings.longest(c)?;
    let is_label = |word: Option<&Token>| word.is_some_and(|word| target.names.has(word));
    let is_labelled = is_label(c.back_over("is|to|of|:").previous()) || is_label(c.ahead(end - c.at).peek());
    // Choices such as "on", "A" or "2" turn up in any sentence.
    let is_telling = wording.tokens.len() > 1
        || wording.tokens.iter().any(|token| token.is_content() && token.word.len() > 1);
    let is_article = c.sees("a|i") && c.ahead(1).sees_if(Token::is_word) && !is_telling;
    let rank = match (is_telling, is_labelled) {
        (true, _) => CLEAR,
        _ if is_article || count::is_pronoun(c) => return None,
        (false, true) => CUED,
        (false, false) if target.attention == Attention::ReadBack && c.peek()?.is_cardinal() => -1,
        (false, false) => -2,
    };
    Some(Candidate::new(c.at..end, wording.choice, rank))
}

/// "The third quarter" for "Q3", "room number two" for "Studio 2", "ending 7719" for "Visa 7719".
fn by_number(c: Cursor, wordings: &Wordings, target: &Target) -> Option<Candidate> {
    let said = c.peek().filter(|said| said.number.is_some())?;
    let lead = c.back_over("number|ending|ends|in|with");
    let label = if said.kind == Kind::Ordinal { c.ahead(1).peek() } else { lead.previous() };
    let is_ending = c.back_over("in|with").follows("ending|ends");
    let is_answer = target.is_asked() && said.word.len() > 2 && said.kind == Kind::Digits;
    (is_ending || is_answer || label.is_some_and(|label| target.names.has(label))).then_some(())?;
    let digits = if said.kind == Kind::Digits { said.word.clone() } else { said.number?.to_string() };
    Some(Candidate::new(c.at..c.at + 1, wordings.having(&digits)?, CLEAR))
}

/// "Homepage" for the page "home".
fn joined_to_label(c: Cursor, wordings: &[Wording], target: &Target) -> Option<Candidate> {
    let said = &c.peek()?.word;
    let wording = wordings.iter().find(|wording| match &wording.tokens[..] {
        [only] => said.strip_prefix(&only.word).is_some_and(|rest| target.names.contains(stem(rest))),
        _ => false,
    })?;
    Some(Candidate::new(c.at..c.at + 1, wording.choice, CLEAR))
}

/// "Delta" for "Delta Airlines", "historical" for "History", or a long word with a typo.
fn by_one_word(c: Cursor, wordings: &Wordings, target: &Target, sentence: &Sentence) -> Option<Candidate> {
    let said = c.peek().filter(|said| {
        said.is_content() && said.word.len() > 2 && !target.names.has(said) && !target.topic.has(said)
    })?;
    let is_meant = |word: &str| {
        word == singular(&said.word)
            || word.len() > 3 && (is_slip(&said.word, word) || is_form_of(&said.word, word))
    };
    let choice =
        if sentence.is_short() { wordings.having_one(is_meant) } else { wordings.having(&said.word) }?;
    // "This quarter" is not "Last quarter", nor "Delta Dental" "Delta Airlines".
    let is_foreign = |word: &&Token| wordings.having(&word.word) != Some(choice) && !target.names.has(word);
    let opens_on_it = |wording: &Wording| wording.tokens.at(0).sees_if(|first| is_meant(&first.word));
    let is_first = wordings.all.iter().any(|wording| wording.choice == choice && opens_on_it(wording));
    let next =
        c.ahead(1).peek().filter(|next| next.is_proper() || next.kind == Kind::Digits && next.word.len() > 2);
    let previous = c.previous().filter(|last| {
        !is_first && (last.is("this|next|last|previous|current|other") || last.number.is_some())
    });
    // "Pay Helios" and "to Helios" point at it, so it needs no question. "To Helios Travel" is someone else.
    let is_pointed_at = direction(target.param)
        .is_some_and(|word| c.follows(word) || word == "to" && c.follows_if(|verb| target.topic.has(verb)));
    let rank = if is_pointed_at && is_first && !c.ahead(1).sees_noun() { 1 } else { -1 };
    (![next, previous].iter().flatten().any(is_foreign)).then(|| Candidate::new(c.at..c.at + 1, choice, rank))
}

/// "25 people" for "11-50". "More than 50" is past that band.
fn in_band(c: Cursor, wordings: &[Wording], target: &Target, sentence: &Sentence) -> Option<Candidate> {
    let mention = sentence.mention_over(c.at).filter(|mention| mention.span.start == c.at)?;
    let Entity::Number(amount) = mention.entity else { return None };
    let number = amount.value + f64::from(c.follows("over|more than|above"))
        - f64::from(c.follows("under|less than|fewer than|below"));
    let band = wordings.iter().find(|wording| band_holds(&wording.tokens, number))?;
    Some(Candidate::new(
        mention.span.clone(),
        band.choice,
        count::rank(sentence, &mention.span, amount, target)? - 2,
    ))
}

/// Whether `wording` is a band such as "11-50" or "51+" that holds `number`.
fn band_holds(wording: &Tokens, number: f64) -> bool {
    let mut c = wording.at(0);
    let Some(least) = c.cardinal(0..=i32::MAX) else { return false };
    let is_under = |c: &mut Cursor| c.cardinal(0..=i32::MAX).is_some_and(|most| number <= most.into());
    number >= least.into() && (c.eat("+|plus|or more") || c.eat("-|to") && is_under(&mut c))
}
