//! Picks one of the user's records, an enum's choice, by what is said of it: "my Tuesday order", "the 10am one".

use serde_json::Value;

use crate::english::{
    candidates::{CLEAR, CUED, Candidate, RULES_OUT, Target},
    grammar::{Cursor, Entity, Sentence, Span, Token, clock::Clock, words::STOP},
    verbs::Deed,
};

/// How far a description is read, since each word is held against each label.
const MOST_TOKENS: usize = 24;

/// The one choice whose label fits all that the turn says of the record, or null if there is no such choice.
/// Either way a day or an hour that describes the record is no value for another param.
pub fn candidate(sentence: &Sentence, target: &Target, is_held: bool) -> Option<Candidate> {
    // Once a record is picked, "I want the meeting on Friday" gives its new day.
    let is_head =
        |word: &Token| word.is("one") || !is_held && (target.names.has(word) || target.topic.has(word));
    let is_opening = |c: &Cursor| c.follows("my|our|the") && (0..6).any(|at| c.ahead(at).sees_if(is_head));
    let opening = sentence.places().find(is_opening);
    if opening.is_none() && !target.is_asked() || sentence.has(RULES_OUT) || sentence.has("other|keep") {
        return None;
    }
    let choices = &target.param.values;
    let texts: Vec<_> = choices.iter().map(|choice| target.param.label_of(choice)).collect();
    let labels = Labels::read(&texts, sentence);
    let is_dated = labels.has_days || labels.has_hours;
    let mut c = if target.is_asked() && is_dated { sentence.at(0) } else { opening? };

    let mut fitting = vec![true; choices.len()];
    // Where the record is described, and where by a day or an hour.
    let (mut described, mut dated, mut is_aside) = (None, None, false);
    let end = c.at + MOST_TOKENS;
    while let Some(word) = c.peek().filter(|_| c.at < end && !turns_to_new_value(c, sentence)) {
        let mention = sentence.mention_over(c.at);
        let next = mention.map_or(c.at + 1, |mention| mention.span.end);
        is_aside |= c.sees(STOP) || c.sees(",|because");
        let is_content = word.is_content() && !is_head(word) && Deed::of_word(word).is_none();
        // A word that no label has rules them all out, unless it only leads up to another.
        let is_telling = is_content
            && (!is_aside && !c.ahead(1).sees_noun() || labels.all.iter().any(|it| it.has(&word.word)));
        for (label, is_fitting) in labels.all.iter().zip(&mut fitting) {
            if let Some(fits) = labels.judge(label, c, is_telling, sentence) {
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
    Some(Candidate { span: claimed.or(described)?, value, rank })
}

struct Labels<'a> {
    all: Vec<Sentence<'a>>,
    has_days: bool,
    has_hours: bool,
}

impl<'a> Labels<'a> {
    fn read(texts: &'a [String], sentence: &Sentence<'a>) -> Self {
        let all: Vec<_> = texts.iter().map(|text| Sentence::new(text, sentence.situation)).collect();
        let has_days = all.iter().any(|label| day(label).is_some());
        Self { has_days, has_hours: all.iter().any(|label| hour(label).is_some()), all }
    }

    /// Whether the word or the mention at `c` fits `label`, if it says anything of it.
    fn judge(&self, label: &Sentence, c: Cursor, is_telling: bool, sentence: &Sentence) -> Option<bool> {
        let mention = sentence.mention_over(c.at);
        let has_word =
            || mention.is_none_or(|it| it.span.end == c.at + 1) && c.sees_if(|word| label.has(&word.word));
        let is_at = |clock: Clock| Some(clock.resolve(sentence.day_part, None)) == hour(label);
        match mention.map(|mention| &mention.entity) {
            Some(&Entity::Day(said)) if self.has_days => Some(has_word() || day(label) == Some(said)),
            Some(&Entity::Clock(said)) if self.has_hours => Some(is_at(said)),
            Some(Entity::Number(said)) if self.has_hours && c.follows("at") => {
                Some(is_at(Clock::at_hour(said.value.min(24.0) as i32)))
            }
            // "The card ending 7719"
            Some(Entity::Number(_)) if c.back_over("in|with").follows("ending|ends|number") => {
                Some(has_word())
            }
            Some(Entity::Vague(_)) => Some(false),
            None if self.has_hours && c.sees("morning|afternoon|evening") => {
                Some(sentence.day_part?.holds(hour(label)?))
            }
            None => is_telling.then(has_word),
            _ => None,
        }
    }
}

/// The "to" of "move my Tuesday one to Friday", but not that of "I want to move".
fn turns_to_new_value(c: Cursor, sentence: &Sentence) -> bool {
    c.sees("to|until|till") && !c.follows("want|like|need|have") || c.sees("for") && sentence.asks_for_change
}

fn day(label: &Sentence) -> Option<jiff::civil::Date> {
    label.mentions.iter().find_map(|mention| match mention.entity {
        Entity::Day(day) => Some(day),
        _ => None,
    })
}

fn hour(label: &Sentence) -> Option<jiff::civil::Time> {
    label.mentions.iter().find_map(|mention| match mention.entity {
        Entity::Clock(clock) => Some(clock.resolve(None, None)),
        _ => None,
    })
}
