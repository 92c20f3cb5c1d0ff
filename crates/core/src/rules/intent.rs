//! Which action a turn asks for, by the words that it shares with each declaration.

use crate::{
    ParamType,
    declaration::Declaration,
    read::{
        grammar::{
            Kind, Sentence,
            words::{STOP, content_stems, stem},
        },
        offer::{Attention, CLEAR, Slot},
        turn,
        verbs::Deed,
    },
};

/// What a word is worth, by where the declaration has it.
const IN_NAME: u32 = 4;
const IN_EXAMPLE: u32 = 3;
const AS_CHOICE: u32 = 3;
const IN_DESCRIPTION: u32 = 1;
/// What a verb of the action's kind is worth: "reserve" for `book_table`.
const SAME_DEED: u32 = 4;
/// An action this close to the best one is asked about too.
const DOUBT: u32 = 1;

/// The words of a turn that can point to an action.
pub struct Request<'a> {
    sentence: &'a Sentence<'a>,
    stems: Vec<&'a str>,
    deeds: Vec<Deed>,
    pub is_question: bool,
}

/// How well a request fits one action.
#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub action: &'a Declaration,
    /// From the words for what it acts on.
    pub topic: u32,
    /// From the words for what it does.
    pub verb: u32,
}

impl Fit<'_> {
    pub fn score(self) -> u32 {
        self.topic + self.verb
    }
}

impl<'a> Request<'a> {
    pub fn new(sentence: &'a Sentence) -> Self {
        let (mut stems, mut deeds) = (Vec::new(), Vec::new());
        let mut is_negated = false;
        for c in sentence.places() {
            // What a note is to say tells nothing about which action writes it.
            if !stems.is_empty() && !sentence.is_mentioned(c.at) && c.sees("saying|that says|:|\"")
                || c.follows("note that")
            {
                break;
            }
            is_negated = c.follows("do not") || is_negated && !c.sees(STOP) && !c.sees(",|but|just|i");
            let Some(word) = c.peek().filter(|_| !is_negated && !sentence.is_mentioned(c.at)) else {
                continue;
            };
            if word.kind == Kind::Content {
                stems.push(synonym(stem(&word.word)));
            }
            let deed = if c.sees("go to|take me|go back") {
                Some(Deed::Go)
            } else if c.sees("what|when|where|which|is there|are there|how much|how many") {
                Some(Deed::Find)
            } else if c.sees("call off") {
                Some(Deed::Cancel)
            } else {
                // "Get" goes with anything, and in "my booking" nobody books.
                Deed::of(stem(&word.word)).filter(|_| word.word != "get" && !c.follows("my|the|our"))
            };
            deeds.extend(deed.filter(|deed| !deeds.contains(deed)));
        }
        Self { sentence, stems, deeds, is_question: turn::is_question(sentence) }
    }

    pub fn asks_to(&self, deed: Deed) -> bool {
        self.deeds.contains(&deed)
    }

    pub fn fit<'b>(&self, action: &'b Declaration) -> Fit<'b> {
        let names = content_stems(&format!("{} {}", action.name, action.title));
        let deed = Deed::of_action(&names);
        let verb = names.iter().find(|name| deed.is_some() && Deed::of(name) == deed);
        let params = action.params.iter().map(|param| param.label.as_str()).collect::<Vec<_>>().join(" ");
        let sources = [
            (names.clone(), IN_NAME),
            (content_stems(&action.examples.join(" ")), IN_EXAMPLE),
            (content_stems(action.subject.as_deref().unwrap_or_default()), IN_DESCRIPTION),
            (content_stems(&action.description), IN_DESCRIPTION),
            (content_stems(&params), IN_DESCRIPTION),
        ];
        let mut counted = Vec::new();
        let mut topic = self.choices(action) * AS_CHOICE;
        for (words, worth) in &sources {
            for word in words.iter().filter(|&word| Some(word) != verb) {
                let is_verb = *worth == IN_DESCRIPTION && Deed::of(word).is_some();
                let word = synonym(word);
                if !is_verb && self.stems.contains(&word) && !counted.contains(&word) {
                    counted.push(word);
                    topic += worth;
                }
            }
        }
        let says_verb =
            verb.is_some_and(|verb| self.stems.contains(&verb.as_str()) && (verb != "get" || topic > 0));
        let described_deed = Deed::of_action(content_stems(&action.description).get(..1).unwrap_or_default());
        let means_verb = [deed, described_deed].into_iter().flatten().any(|deed| self.asks_to(deed));
        // "What's the weather?" asks to find something, but not an order.
        let is_off_topic = topic == 0 && !says_verb && (self.stems.len() > 1 || self.is_question);
        let verb = if means_verb && !is_off_topic { SAME_DEED } else { u32::from(says_verb) };
        Fit { action, topic, verb }
    }

    /// How many of the action's enum params the turn names a choice of.
    fn choices(&self, action: &Declaration) -> u32 {
        let enums = action.params.iter().filter(|param| param.kind == ParamType::Enum);
        let slots = enums.flat_map(|param| Slot::of(param, Some(action), Attention::Unasked));
        slots.map(|slot| u32::from(slot.offers(self.sentence).iter().any(|offer| offer.rank >= CLEAR))).sum()
    }

    /// The actions that fit best: none, one, or several to ask about.
    pub fn best<'b>(&self, actions: &[&'b Declaration]) -> Vec<Fit<'b>> {
        let mut fits: Vec<Fit> = actions
            .iter()
            .filter(|action| !action.is_page_control())
            .map(|action| self.fit(action))
            .collect();
        let best = fits.iter().map(|fit| fit.score()).max().unwrap_or(0);
        fits.retain(|fit| fit.score() > 0 && fit.score() + DOUBT > best);
        fits
    }
}

/// One stem for the common words that say a time can be had.
fn synonym(stem: &str) -> &str {
    if matches!(stem, "availabl" | "availabilit" | "vacant") { "open" } else { stem }
}
