//! What a turn gives for an action's params. It gives a value only if no word is left over that could change it.

use std::ops::Range;

use super::{
    consent::changes_values,
    forms::{Form, QUANTITIES, WORDS},
    lexicon::Token,
    sentence::{Cursor, Sentence},
    slot::{Filling, Said, Slot, only},
    words::Kind,
};
use crate::{ParamType, language::vocabulary::Meaning};

/// How far before its value a label is looked for: "*Rückflug* bitte am Freitag".
const LABEL_REACH: usize = 3;

#[derive(Default)]
pub struct Details<'a> {
    /// By the place of their slots.
    pub fillings: Vec<(usize, Filling)>,
    /// Words that leave the turn's values in doubt, with those values.
    pub unclear: Option<&'a str>,
    /// Runs of words that are not known.
    pub unused: Vec<&'a str>,
    /// Slots that the turn names and gives nothing for.
    pub named: Vec<usize>,
}

impl Details<'_> {
    pub fn accounts_for_all(&self) -> bool {
        self.unclear.is_none() && self.unused.is_empty()
    }
}

struct Mention {
    slot: usize,
    span: Range<usize>,
    said: Said,
}

struct Reading<'a> {
    sentence: &'a Sentence<'a>,
    slots: &'a [Slot<'a>],
    is_taken: Vec<bool>,
    mentions: Vec<Mention>,
}

/// `spoken_for` are the tokens that name the action.
pub fn read<'a>(sentence: &Sentence<'a>, slots: &[Slot], spoken_for: &[usize]) -> Details<'a> {
    let mut reading = Reading::new(sentence, slots, spoken_for);
    let mut details = Details { named: reading.take_labels(), ..Details::default() };
    let mut doubtful: Vec<_> = (0..sentence.tokens.len()).filter(|at| reading.casts_doubt(*at)).collect();
    let is_in_doubt = !doubtful.is_empty();
    for (at, slot) in slots.iter().enumerate() {
        let (said, spans) = reading.said_of(at);
        // No unit or second number can change a name or an address.
        let is_safe =
            matches!(slot.param.kind, ParamType::String | ParamType::Email) && !sentence.is_negated();
        match slot.filling(&said).filter(|_| is_safe || !is_in_doubt) {
            _ if said.is_empty() => {}
            Some(filling) => details.fillings.push((at, filling)),
            None => doubtful.extend(spans.into_iter().flatten()),
        }
    }
    let ends = doubtful.iter().min().zip(doubtful.iter().max());
    details.unclear = ends.map(|(first, last)| sentence.quote(*first..last + 1));
    details.unused = reading.unknown_runs(&doubtful).into_iter().map(|run| sentence.quote(run)).collect();
    details
}

/// All that the turn says of one slot, and whether a word that is no number leaves that in doubt.
pub fn mentioned(sentence: &Sentence, slot: &Slot) -> (Vec<Said>, bool) {
    let reading = Reading::new(sentence, std::slice::from_ref(slot), &[]);
    let is_of_others = |it: &Token| {
        it.is_cardinal()
            || it
                .meanings
                .iter()
                .any(|it| matches!(it, Meaning::Currency(_) | Meaning::OClock | Meaning::Counted))
    };
    let is_qualified =
        sentence.tokens.iter().enumerate().any(|(at, it)| reading.casts_doubt(at) && !is_of_others(it));
    (reading.mentions.into_iter().map(|mention| mention.said).collect(), is_qualified)
}

impl<'a> Reading<'a> {
    fn new(sentence: &'a Sentence<'a>, slots: &'a [Slot<'a>], spoken_for: &[usize]) -> Self {
        let mut reading =
            Self { sentence, slots, is_taken: vec![false; sentence.tokens.len()], mentions: Vec::new() };
        // A word may name the action and be a value too, as "Karte" is in "die Karte Gold sperren".
        WORDS.into_iter().for_each(|form| reading.find(form));
        spoken_for.iter().for_each(|at| reading.take(*at..at + 1));
        QUANTITIES.into_iter().for_each(|form| reading.find(form));
        reading
    }

    fn take(&mut self, span: Range<usize>) {
        self.is_taken[span].fill(true);
    }

    fn find(&mut self, form: Form) {
        let (mut at, mut end) = (0, 0);
        while at < self.is_taken.len() {
            if end <= at {
                end = (at..self.is_taken.len()).find(|at| self.is_taken[*at]).unwrap_or(self.is_taken.len());
            }
            let is_free = at > 0 && !self.is_taken[at - 1];
            let start = Cursor { sentence: self.sentence, at, start: at - usize::from(is_free), end };
            let readings =
                self.slots.iter().enumerate().filter(|_| at < end && !start.splits_digits()).filter_map(
                    |(slot, it)| {
                        let mut c = start;
                        let said = form(&mut c, it).filter(|_| !c.splits_digits())?;
                        Some(Mention { slot, span: at..c.at, said })
                    },
                );
            let readings: Vec<_> = readings.collect();
            // What could be for either of two params is left over.
            at = readings.iter().map(|it| it.span.end).fold(at + 1, usize::max);
            if let Some(mention) = self.owner(readings) {
                self.take(mention.span.clone());
                self.mentions.push(mention);
            }
        }
    }

    /// A value is for the param whose label leads up to it, or else the one that is asked for, or else the only one.
    fn owner(&self, mut readings: Vec<Mention>) -> Option<Mention> {
        let start = readings.first()?.span.start;
        let is_named = |it: &Mention, at: usize| self.slots[it.slot].label.has(&self.sentence.tokens[at]);
        let mut before = (0..start).rev().take(LABEL_REACH).take_while(|at| !self.is_taken[*at]);
        if let Some(at) = before.find(|at| readings.iter().any(|it| is_named(it, *at))) {
            readings.retain(|it| is_named(it, at));
        }
        let asked = readings.iter().position(|it| self.slots[it.slot].is_asked);
        asked.map_or_else(|| (readings.len() == 1).then_some(0), Some).map(|at| readings.swap_remove(at))
    }

    /// Takes the words of labels. Returns the slots that are named and have no value.
    fn take_labels(&mut self) -> Vec<usize> {
        let mut named = Vec::new();
        for (at, token) in self.sentence.tokens.iter().enumerate() {
            let slots =
                Vec::from_iter((0..self.slots.len()).filter(|slot| self.slots[*slot].label.has(token)));
            let may_be_unit = changes_values(token) && self.touches_value(at);
            if !self.is_taken[at] && !slots.is_empty() && !may_be_unit {
                self.is_taken[at] = true;
                let is_new =
                    |slot: &usize| !named.contains(slot) && !self.mentions.iter().any(|it| it.slot == *slot);
                named.extend(only(slots).filter(is_new));
            }
        }
        named
    }

    fn touches_value(&self, at: usize) -> bool {
        self.mentions.iter().any(|it| it.span.end == at || it.span.start == at + 1)
    }

    fn casts_doubt(&self, at: usize) -> bool {
        let (c, token) = (self.sentence.at(at), &self.sentence.tokens[at]);
        let is_stray = match token.kind {
            Kind::Digits | Kind::Address => true,
            // "One" is an article only before a noun.
            Kind::Spelled | Kind::Ordinal => {
                !token.means(Meaning::Filler)
                    || c.next().sees_if(|it| it.is_cardinal() || it.means(Meaning::Filler))
            }
            Kind::Mark => !token.is_mark(".,;:!¡?¿()\"“”„«»…") && token.is_glued && self.touches_value(at),
            Kind::Word => token.is_glued && self.touches_value(at),
        };
        let takes_back = token.means(Meaning::No) && self.mentions.iter().any(|it| it.span.end <= at);
        // An unaccented "si" that a mark follows is a yes.
        let agrees = token.means(Meaning::Yes) && c.next().sees_if(|it| it.kind == Kind::Mark);
        !self.is_taken[at] && (is_stray || takes_back || c.negates() || changes_values(token) && !agrees)
    }

    /// The distinct things that were said of a slot, and where.
    fn said_of(&self, slot: usize) -> (Vec<Said>, Vec<Range<usize>>) {
        let (mut said, mut spans) = (Vec::new(), Vec::new());
        for mention in self.mentions.iter().filter(|it| it.slot == slot) {
            said.extend(Some(mention.said.clone()).filter(|it| !said.contains(it)));
            spans.push(mention.span.clone());
        }
        (said, spans)
    }

    /// Words that are not known, with the fillers between them. A part of the day counts if no time has used it.
    fn unknown_runs(&self, doubtful: &[usize]) -> Vec<Range<usize>> {
        let has_time = self.mentions.iter().any(|it| matches!(it.said, Said::Time(_)));
        let is_unused = |it: &Token| {
            it.is_unknown() || !has_time && it.meanings.iter().any(|it| matches!(it, Meaning::DayPart(_)))
        };
        let (mut runs, mut is_open) = (Vec::<Range<usize>>::new(), false);
        for (at, token) in self.sentence.tokens.iter().enumerate() {
            if self.is_taken[at] || doubtful.contains(&at) || token.kind == Kind::Mark {
                is_open = false;
            } else if is_unused(token) {
                let start = runs.pop_if(|_| is_open).map_or(at, |run| run.start);
                runs.push(start..at + 1);
                is_open = true;
            }
        }
        runs
    }
}
