//! Which action a turn asks for, by the words that it shares with each declaration.

use crate::{
    ParamType,
    declaration::Declaration,
    read::{
        grammar::{
            Cursor, Kind, Sentence,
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
const FIRST_VERB: u32 = 4;
/// The "rent" of "find a car to rent".
const LATER_VERB: u32 = 2;

/// The words of a turn that can point to an action.
pub struct Request<'a> {
    sentence: &'a Sentence<'a>,
    stems: Vec<String>,
    /// What its verbs ask for, the main one first.
    deeds: Vec<Deed>,
    is_one_word: bool,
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
        let (mut stems, mut deeds, mut deeds_as_nouns) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_negated = false;
        for c in sentence.places().filter(|c| !sentence.is_mentioned(c.at) || c.sees("one")) {
            // What a note is to say tells nothing about which action writes it.
            if !stems.is_empty() && c.sees("saying|that says|:|\"") || c.follows("note that") {
                break;
            }
            is_negated = c.follows("do not") || is_negated && !c.sees(STOP) && !c.sees(",|but|just|i");
            let Some(word) = c.peek().filter(|_| !is_negated && !c.sees("looking to")) else { continue };
            if word.kind == Kind::Content {
                stems.push(synonym(stem(&word.word)).to_owned());
            }
            // A name may have "checkout" where people say "check out".
            if let Some(next) =
                c.ahead(1 + usize::from(c.ahead(1).sees("-"))).peek().filter(|next| next.is_word())
            {
                stems.push(stem(&format!("{}{}", word.word, next.word)).to_owned());
            }
            let list = if c.follows("a|an|some") { &mut deeds_as_nouns } else { &mut deeds };
            list.extend(deed_at(c).filter(|deed| !list.contains(deed)));
        }
        deeds.append(&mut deeds_as_nouns);
        let content = sentence.places().filter(|c| !sentence.is_mentioned(c.at) && c.sees_noun());
        Self {
            sentence,
            stems,
            deeds,
            is_one_word: content.count() < 2,
            is_question: turn::is_question(sentence),
        }
    }

    pub fn asks_to(&self, deed: Deed) -> bool {
        self.deeds.contains(&deed)
    }

    fn says(&self, word: &str) -> bool {
        self.stems.iter().any(|stem| stem == synonym(word))
    }

    pub fn fit<'b>(&self, action: &'b Declaration) -> Fit<'b> {
        let mut names = content_stems(&format!("{} {}", action.name, action.title));
        let deed = Deed::of_action(&names);
        let verb = names.iter().find(|name| deed.is_some() && Deed::of(name) == deed).cloned();
        names.retain(|name| Some(name) != verb.as_ref());
        let described = content_stems(&action.description);
        let described_deed = described.first().and_then(|word| Deed::of(word));
        let topic = self.topic(action, &names, described);

        let says_verb = verb.is_some_and(|verb| verb != "get" && self.says(&verb));
        // "What's the weather?" asks to find something, but not an order.
        let is_on_topic = topic > 0 || says_verb || self.is_one_word && !self.is_question;
        let verb =
            match self.deeds.iter().position(|&asked| deed == Some(asked) || described_deed == Some(asked)) {
                // Of `find_film` and `find_film_times`, "find a film" means the one that it names in full.
                Some(0) if is_on_topic => FIRST_VERB + u32::from(names.iter().all(|name| self.says(name))),
                Some(_) if is_on_topic => LATER_VERB,
                _ => u32::from(says_verb),
            };
        Fit { action, topic, verb }
    }

    fn topic(&self, action: &Declaration, names: &[String], mut described: Vec<String>) -> u32 {
        let labels = action.params.iter().map(|param| &param.label).chain(&action.subject);
        described.extend(labels.flat_map(|label| content_stems(label)));
        described.retain(|word| Deed::of(word).is_none());
        let examples = content_stems(&action.examples.join(" "));
        let mut counted = Vec::new();
        let mut topic = self.choices(action) * AS_CHOICE;
        for (words, worth) in [(names, IN_NAME), (&examples, IN_EXAMPLE), (&described, IN_DESCRIPTION)] {
            for word in words.iter().map(|word| synonym(word)) {
                if self.says(word) && !counted.contains(&word) {
                    counted.push(word);
                    topic += worth;
                }
            }
        }
        topic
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
        fits.retain(|fit| best > 0 && fit.score() == best);
        fits
    }
}

/// What the words here ask for.
fn deed_at(c: Cursor) -> Option<Deed> {
    if c.sees("go to|take me|go back") {
        Some(Deed::Go)
    } else if c.sees("what|when|where|which|is there|are there|how much|how many") {
        Some(Deed::Find)
    } else if c.sees("call off") {
        Some(Deed::Cancel)
    } else {
        // "Get" goes with anything, and in "my booking" nobody books.
        Deed::of(stem(&c.peek()?.word)).filter(|_| !c.sees("get") && !c.follows("my|the|our|their|your"))
    }
}

/// One stem for the common words that say a time can be had.
fn synonym(stem: &str) -> &str {
    if matches!(stem, "availabl" | "availabilit" | "vacant" | "fre") { "open" } else { stem }
}
