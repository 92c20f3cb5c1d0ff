//! Which action a turn asks for, by the words that it shares with each declaration.

use std::{collections::BTreeSet, rc::Rc};

use crate::{
    Param, ParamType,
    declaration::Declaration,
    english::{
        candidates::{Attention, CLEAR, Candidate, Target, highest, offered},
        grammar::{
            Cursor, Name, Sentence,
            currency::currency,
            words::{NEGATION, STOP, Stems, is_slip, stem},
        },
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

const WANTS_ONE: &str = "need a|need an|want a|want an|like a|like an|make a|make an";

/// The words of a turn that can point to an action.
pub struct Request<'a> {
    pub sentence: &'a Sentence<'a>,
    stems: BTreeSet<String>,
    /// For each token, whether it is part of the request, and not negated or quoted.
    is_meant: Vec<bool>,
    /// What its verbs ask for, the main one first.
    deeds: Vec<Deed>,
    /// It names nothing that a verb could act on, or only "my booking".
    pub is_bare: bool,
    /// "What have I booked?"
    asks_what_is_booked: bool,
    pub is_question: bool,
    /// It asks how things are, and proposes nothing.
    pub is_inquiry: bool,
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
        let (mut stems, mut deeds, mut deed_as_noun) = (BTreeSet::new(), Vec::new(), None);
        let (mut is_negated, mut is_quoted, mut subjects) = (false, false, 0);
        let mut is_meant = Vec::new();
        for c in sentence.places() {
            // What a note is to say tells nothing about which action writes it.
            if subjects > 0 && c.sees("saying|that says|:") && !sentence.is_mentioned(c.at)
                || c.follows("note that|note to|note with")
            {
                break;
            }
            is_quoted ^= c.sees("\"");
            is_negated = c.follows("do not") || is_negated && !c.sees(STOP) && !c.sees(",|but|just|i");
            is_meant.push(!is_negated && !is_quoted);
            let is_skipped = is_negated
                || is_quoted
                || c.sees("looking to")
                || sentence.is_mentioned(c.at) && !c.sees("one");
            let Some(word) = c.peek().filter(|_| !is_skipped) else { continue };
            if word.is_content() && !(c.follows("my|our") && c.sees("booking|reservation")) {
                stems.insert(synonym(stem(&word.word)).to_owned());
                // The "Sam" of "pay Sam" is no thing that an action could be named for.
                let is_recipient = c.follows("pay") || word.capital && deeds == [Deed::Send];
                subjects += usize::from(c.sees_noun() && !is_recipient);
            }
            // A name may have "checkout" where people say "check out".
            let next = c.ahead(1 + usize::from(c.ahead(1).sees("-")));
            if let Some(next) = next.peek().filter(|next| next.is_word()) {
                stems.insert(stem(&(word.word.clone() + &next.word)).to_owned());
            }
            match deed_at(c, sentence) {
                Some(deed) if c.follows("a|an|some") => deed_as_noun = Some(deed),
                Some(deed) if !deeds.contains(&deed) => deeds.push(deed),
                _ => {}
            }
        }
        deeds.extend(deed_as_noun);
        Self {
            sentence,
            stems,
            is_meant,
            asks_what_is_booked: deeds == [Deed::Find]
                && sentence.has("booked|reserved|scheduled|my bookings|my reservations")
                && sentence.has("i|we|my")
                && !sentence.has("get|be"),
            deeds,
            is_bare: subjects < 2,
            is_question: turn::is_question(sentence),
            is_inquiry: turn::is_inquiry(sentence),
        }
    }

    pub fn asks_to(&self, deed: Deed) -> bool {
        self.deeds.contains(&deed)
    }

    pub fn main_deed(&self) -> Option<Deed> {
        self.deeds.first().copied()
    }

    /// Whether it asks for something to be done, and not only found.
    pub fn gives_order(&self) -> bool {
        self.main_deed().is_some_and(|deed| deed != Deed::Find)
    }

    fn says(&self, word: &str) -> bool {
        // A stem has lost the "e" that a slip may have moved: "tabel".
        let is_mistyped = |said: &String| is_slip(said, word) || is_slip(said, &format!("{word}e"));
        self.stems.contains(synonym(word))
            || self.sentence.is_short() && word.len() > 3 && self.stems.iter().any(is_mistyped)
    }

    pub fn fit<'b>(&self, action: &'b Declaration) -> Fit<'b> {
        let names = Stems::of(&[&action.name, &action.title]);
        let (deed, own_verb) = Deed::named_by(action).unzip();
        let own_verb = own_verb.as_deref().unwrap_or_default();
        let description = Stems::of(&[&action.description]);
        let described_verb = description.iter().next().unwrap_or_default();
        let described_deed = Deed::of(described_verb);
        let place = self.deeds.iter().position(|&asked| deed == Some(asked) || described_deed == Some(asked));
        if self.is_contrary_to(action, deed) && place.is_none() || self.is_not_for_vacancies(&names) {
            return Fit { action, topic: 0, verb: 0 };
        }
        let mut topic = self.topic(action, &names, own_verb);
        // A lookup that lists what the user has fits "what have I booked?", and yields on "I need a room".
        if deed == Some(Deed::Find) && (own_verb == "list" || action.params.is_empty()) {
            topic += u32::from(self.asks_what_is_booked);
            topic -= u32::from(topic > 1 && place.is_none() && self.sentence.has(WANTS_ONE));
        }
        // Few apps have two things to download, where many have two to find or book.
        let says_verb = deed.is_some() && own_verb != "get" && self.says(own_verb)
            || described_deed == Some(Deed::Export) && self.says(described_verb);
        // "What's the weather?" asks to find something, but not an order.
        let is_on_topic = topic > 0
            || says_verb
            || self.is_bare && !(self.is_question && deed.or(described_deed) == Some(Deed::Find));
        let verb = match place {
            // Of `find_film` and `find_film_times`, "find a film" means the one that it names in full.
            Some(0) if is_on_topic => {
                let is_named = names.iter().all(|name| name == own_verb || self.says(name));
                FIRST_VERB + u32::from(is_named || says_verb && topic == 0)
            }
            Some(_) if is_on_topic => LATER_VERB,
            _ if self.restates(action) => FIRST_VERB,
            _ => u32::from(says_verb),
        };
        Fit { action, topic, verb }
    }

    /// Whether the turn opens with the very words of the action's name, title or an example, whose verb may be one
    /// that we do not know: "return my order". A single word could open any name, so it must be the whole turn.
    fn restates(&self, action: &Declaration) -> bool {
        let opens_with = |words: &Stems| self.subjects().take(words.iter().count().max(2)).eq(words.iter());
        wordings(action).any(|it| opens_with(&it.stems)) && !self.is_inquiry && !self.sentence.has(NEGATION)
    }

    /// Whether the turn has no other words than the action's name, title or an example.
    pub fn only_restates(&self, action: &Declaration) -> bool {
        wordings(action).any(|it| self.subjects().eq(it.stems.iter()))
    }

    fn subjects(&self) -> impl Iterator<Item = &str> {
        self.sentence.iter().filter(|word| word.is_content()).map(|word| stem(&word.word))
    }

    /// Whether the turn wants the opposite of what the action does, or only asks about it.
    fn is_contrary_to(&self, action: &Declaration, deed: Option<Deed>) -> bool {
        let undoes = matches!(self.main_deed(), Some(Deed::Cancel | Deed::Change));
        match deed {
            Some(Deed::Book) if self.asks_what_is_booked => true,
            // "Did my payment go through?"
            _ if action.needs_yes() && self.asks_about_own() => true,
            // "Cancel my order" asks neither to place nor to track one, and "I need a room" not to cancel one.
            Some(Deed::Find | Deed::Book) => undoes && self.sentence.has("my|our|the|that|this|it"),
            Some(Deed::Send | Deed::Create | Deed::Export) => {
                action.needs_yes() && self.main_deed() == Some(Deed::Cancel)
            }
            Some(Deed::Cancel | Deed::Change) if self.sentence.has(WANTS_ONE) => true,
            // Nor does a move stand in for a cancellation, or the reverse, unless examples may say so.
            _ if !action.examples.is_empty() => false,
            Some(Deed::Cancel) => self.deeds == [Deed::Change],
            Some(Deed::Change) => self.deeds == [Deed::Cancel] && self.says("cancel"),
            _ => false,
        }
    }

    /// "When is my demo?" does not ask what is still open.
    fn is_not_for_vacancies(&self, names: &Stems) -> bool {
        names.iter().any(|name| synonym(name) == "open") && self.asks_about_own() && !self.says("open")
    }

    /// "When is my demo?", "did the payment go through?"
    fn asks_about_own(&self) -> bool {
        self.is_inquiry
            && self.sentence.has("is my|is our|are my|are our|has my|has our|does my|have i|have we|did|was")
    }

    /// Whether it asks about a deed that is done, or wants one undone or changed.
    pub fn looks_back(&self) -> bool {
        matches!(self.deeds.first(), Some(Deed::Cancel | Deed::Change)) || self.asks_about_own()
    }

    fn topic(&self, action: &Declaration, names: &Stems, own_verb: &str) -> u32 {
        let mut described = Stems::of(&[&action.description]);
        action.subject.iter().for_each(|subject| described.add_value(subject));
        action.params.iter().for_each(|param| described.add(&param.label));
        let examples = Stems::of(&action.examples);
        let mut counted = Stems::default();
        counted.push(own_verb);
        let mut topic = 0;
        for (words, worth) in [(names, IN_NAME), (&examples, IN_EXAMPLE), (&described, IN_DESCRIPTION)] {
            let is_telling = |word: &&str| worth > IN_DESCRIPTION || Deed::of(word).is_none();
            for word in words.iter().filter(is_telling).map(synonym) {
                if self.says(word) && !counted.contains(word) {
                    counted.push(word);
                    topic += worth;
                }
            }
        }
        let is_said = |it: &Candidate| it.rank >= CLEAR && self.is_meant.get(it.span.start) == Some(&true);
        for target in Target::all(action, &|_| Attention::Unasked) {
            if target.kind == ParamType::Enum && target.candidates(self.sentence).iter().any(is_said) {
                // What an action can do without says less: "only EMEA" is a filter, and no export.
                topic += AS_CHOICE - u32::from(action.needs_yes() && !target.param.required);
            }
        }
        let has_sum = || self.sentence.places().any(|mut c| currency(&mut c).is_some());
        let takes_money = action.params.iter().any(|param| param.kind == ParamType::Money);
        topic += u32::from(takes_money && self.asks_to(Deed::Send) && has_sum());
        let listed = action.params.iter().filter(|param| param.kind == ParamType::List).flat_map(Param::tree);
        let mut choices = listed.filter(|param| param.kind == ParamType::Enum);
        if choices.any(|param| offered(self.sentence, param, Attention::Unasked).iter().any(is_said)) {
            topic += AS_CHOICE;
        }
        topic
    }

    /// The actions that fit best: none, one, or several to ask about.
    pub fn best<'b>(&self, actions: &[&'b Declaration]) -> Vec<Fit<'b>> {
        let fits = actions.iter().map(|action| self.fit(action));
        highest(fits.filter(|fit| fit.score() > 0).collect(), |fit| fit.score())
    }
}

/// The ways to ask for an action that the app has given.
fn wordings(action: &Declaration) -> impl Iterator<Item = Rc<Name>> {
    let all = [&action.name, &action.title].into_iter().chain(&action.examples).map(|it| Name::declared(it));
    all.filter(|it| it.stems.iter().next().is_some())
}

/// What the words here ask for.
fn deed_at(c: Cursor, sentence: &Sentence) -> Option<Deed> {
    if c.sees("go to|take me|go back|back to") {
        Some(Deed::Go)
    } else if c.sees("what|when|where|which|is there|are there|how much|how many|do i have|have i") {
        Some(Deed::Find)
    } else if c.sees("call off")
        || c.sees("can not make|not be able to make|can not attend|can not come") && !sentence.asks_for_change
    {
        Some(Deed::Cancel)
    } else {
        let word = &c.peek()?.word;
        // Nobody is asked to do anything in "my booking", "I booked" or "a rental car". "Get" goes with anything.
        let is_no_order = c.follows("my|the|our|their|your|that|this")
            || word.ends_with("ed")
            || word.ends_with("ings")
            // Unlike "looking for", the "checking" of "from checking" is a name.
            || word.ends_with("ing") && !c.ahead(1).sees("for|to|up|at|a|an|the|my|some|it")
            || c.follows("a|an") && c.ahead(1).sees_noun() && word != "new"
            || c.sees("get|see a|see an");
        Deed::of(stem(word)).filter(|_| !is_no_order)
    }
}

/// One stem for common words that mean the same and do not share one.
fn synonym(stem: &str) -> &str {
    match stem {
        "availabl" | "availabilit" | "vacant" | "fre" => "open",
        "payment" | "paid" => "pay",
        _ => stem,
    }
}
