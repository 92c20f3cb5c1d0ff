//! Picks one of the user's records, an enum's choice, by what is said of it: "my Tuesday order", "the 10am one".

use serde_json::Value;

use crate::read::{
    grammar::{
        Cursor, Kind, Sentence, Span, Thing, Token,
        clock::Clock,
        words::{STOP, stem},
    },
    offer::{CLEAR, CUED, Offer, RULES_OUT, Slot},
    verbs::Deed,
};

/// The one choice whose label fits all that the turn says of the record, or null if there is no such choice.
/// Either way a day or an hour that describes the record is no value for another param.
pub fn offer(sentence: &Sentence, slot: &Slot, is_held: bool) -> Option<Offer> {
    // Once a record is picked, "I want the meeting on Friday" gives its new day.
    let is_head = |word: &Token| word.is("one") || !is_held && (slot.names.has(word) || slot.topic.has(word));
    let opening = sentence
        .places()
        .find(|c| c.follows("my|our|the") && (0..6).any(|ahead| c.ahead(ahead).peek().is_some_and(is_head)));
    if opening.is_none() && !slot.is_asked() || sentence.has(RULES_OUT) || sentence.has("other|keep") {
        return None;
    }
    let choices = &slot.param.values;
    let texts: Vec<_> = choices.iter().map(|choice| slot.param.label_of(choice)).collect();
    let labels: Vec<_> = texts.iter().map(|text| Sentence::new(text, sentence.situation)).collect();
    let has_days = labels.iter().any(|label| day(label).is_some());
    let has_hours = labels.iter().any(|label| hour(label).is_some());
    let is_dated = has_days || has_hours;
    let mut c = if slot.is_asked() && is_dated { sentence.at(0) } else { opening? };

    let mut fitting = vec![true; labels.len()];
    // Where the record is described, and where by a day or an hour.
    let (mut described, mut dated, mut is_aside) = (None, None, false);
    let mut mentions = sentence.mentions.iter().peekable();
    while let Some(word) = c.peek().filter(|_| !turns_to_new_value(c, sentence)) {
        while mentions.next_if(|mention| mention.span.end <= c.at).is_some() {}
        let mention = mentions.peek().filter(|mention| mention.span.contains(&c.at));
        let next = mention.map_or(c.at + 1, |mention| mention.span.end);
        is_aside |= c.sees(STOP) || c.sees(",|because");
        let has_word = |label: &Sentence| next == c.at + 1 && label.has(&word.word);
        let is_at = |clock: Clock, label: &Sentence| clock.resolve(sentence.day_part, None) == hour(label);
        // A word that no label has rules them all out, unless it only leads up to another.
        let is_telling = !is_aside && !c.ahead(1).sees_noun() || labels.iter().any(has_word);
        // Whether these words fit a label, if they say anything of it.
        let fits = |label: &Sentence| match mention.map(|mention| &mention.thing) {
            Some(&Thing::Day(said)) if has_days => Some(has_word(label) || day(label) == Some(said)),
            Some(&Thing::Clock(said)) if has_hours => Some(is_at(said, label)),
            Some(Thing::Number(said)) if has_hours && c.follows("at") => {
                Some(is_at(Clock::at_hour(said.value.min(24.0) as i32), label))
            }
            Some(Thing::Vague) => Some(false),
            None if has_hours && c.sees("morning|afternoon|evening") => {
                Some(sentence.day_part?.holds(hour(label)?))
            }
            None if word.kind == Kind::Content && !is_head(word) && Deed::of(stem(&word.word)).is_none() => {
                is_telling.then(|| has_word(label))
            }
            _ => None,
        };
        for (label, is_fitting) in labels.iter().zip(&mut fitting) {
            if let Some(fits) = fits(label) {
                *is_fitting &= fits;
                let widened = |span: Option<Span>| Some(span.map_or(c.at, |span| span.start)..next);
                described = widened(described);
                if mention.is_some() && is_dated {
                    dated = widened(dated);
                }
            }
        }
        c.at = next;
    }
    let mut left = choices.iter().zip(fitting).filter(|(_, is_fitting)| *is_fitting);
    let only = left.next().filter(|_| left.next().is_none());
    let value = only.map_or(Value::Null, |(choice, _)| choice.as_str().into());
    // Other words that fit no record may be another param's: "the class for beginners".
    let claimed = if is_dated && only.is_some() { described.clone() } else { dated };
    let rank = if claimed.is_some() { CLEAR + CUED } else { 0 };
    Some(Offer { span: claimed.or(described)?, value, rank })
}

/// The "to" of "move my Tuesday one to Friday", but not that of "I want to move".
fn turns_to_new_value(c: Cursor, sentence: &Sentence) -> bool {
    c.sees("to|until|till") && !c.follows("want|like|need|have") || c.sees("for") && sentence.asks_for_change
}

fn day(label: &Sentence) -> Option<jiff::civil::Date> {
    label.mentions.iter().find_map(|mention| match mention.thing {
        Thing::Day(day) => Some(day),
        _ => None,
    })
}

fn hour(label: &Sentence) -> Option<jiff::civil::Time> {
    label.mentions.iter().find_map(|mention| match mention.thing {
        Thing::Clock(clock) => clock.resolve(None, None),
        _ => None,
    })
}
