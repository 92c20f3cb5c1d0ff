//! The words of a reply that refer to what was read back.

use crate::{
    Args, ParamType,
    declaration::Declaration,
    english::{
        candidates::{Attention, MONEY, Target},
        grammar::{
            Cursor, Entity, Mention, Sentence, Span, Token, tokenize,
            words::{Stems, stem},
        },
        verbs::Deed,
    },
};

const PERSON: &str = "payee|recipient|receiver|beneficiary|guest|customer|visitor";
/// Words of a label that fit many other things too, as in "phone *number*".
const GENERIC: &str = "name|number|type";

pub struct ReadBack<'a> {
    targets: Vec<Target<'a>>,
    names: Stems,
    deed: Option<Deed>,
    /// The words of its values and its subject.
    held: Stems,
    /// The labels and choices inside its lists and groups.
    parts: Stems,
    /// Where the reply repeats a whole detail.
    repeats: Vec<Span>,
    /// Where it names a sum of money, which may be in another currency.
    amounts: Vec<Span>,
}

impl<'a> ReadBack<'a> {
    /// `None` if the reply holds a value other than the one that was read back.
    pub fn compared(sentence: &Sentence, action: &'a Declaration, args: &Args) -> Option<Self> {
        let targets = Target::holding(action, args, &|_| Attention::ReadBack);
        let (mut held, mut repeats) = (Stems::default(), Vec::new());
        // A record's id is nothing that the user has heard.
        let heard =
            action.params.iter().filter(|param| !param.search).filter_map(|param| args.text(&param.name));
        for text in heard.chain(action.subject.as_deref()) {
            held.add_value(text);
            repeats.extend(first_quotation(sentence, &tokenize(text)));
        }
        for target in &targets {
            let value = args.get(&target.param.name);
            for candidate in target.candidates(sentence) {
                let is_held = match (value.and_then(|held| held.as_str()), candidate.value.as_str()) {
                    (Some(held), Some(half)) if target.param.kind == ParamType::DateTime => {
                        held.starts_with(half) || held.ends_with(half)
                    }
                    _ => value == Some(&candidate.value) && !target.param.search,
                };
                is_held.then_some(())?;
                // "40 pounds" repeats 40 only if the action speaks of pounds.
                let is_known = |word: &Token| {
                    word.number.is_some() || word.is(".|,") || held.has(word) || target.hints.has(word)
                };
                if target.kind != ParamType::Number
                    || sentence.slice(candidate.span.clone()).iter().all(is_known)
                {
                    repeats.push(candidate.span);
                }
            }
        }
        let is_money =
            |mention: &&Mention| matches!(mention.entity, Entity::Number(amount) if amount.is_money);
        let amounts = sentence.mentions.iter().filter(is_money).map(|mention| mention.span.clone()).collect();
        // An action that needs a yes and is called `get_taxi` books one.
        let deed = Deed::of_action(action).map(|deed| if deed == Deed::Find { Deed::Book } else { deed });
        let names = Stems::of(&[&action.name, &action.title]);
        let mut parts = Stems::default();
        for part in action.params.iter().flat_map(|param| param.tree().into_iter().skip(1)) {
            part.values.iter().chain(&part.labels).chain([&part.label]).for_each(|words| parts.add(words));
        }
        Some(Self { targets, names, deed, held, parts, repeats, amounts })
    }

    /// Takes "on Thursday", "for 2 players" or "2pm is right".
    pub fn detail(&self, c: &mut Cursor) -> Option<()> {
        c.eat("on|at|for|to|from|in");
        let end =
            |c: Cursor| self.repeats.iter().filter(|span| span.start == c.at).map(|span| span.end).max();
        c.at = end(*c).or_else(|| c.need("the|a").and_then(|()| end(*c)))?;
        if c.sees_if(|word| self.is_label(word) || self.names.has(word)) {
            c.at += 1;
        }
        c.eat("works|is right|is correct|is good|is fine");
        Some(())
    }

    /// Takes a verb that asks for this action. "Cancel" and "change" may be meant for the read-back itself.
    pub fn verb(&self, c: &mut Cursor) -> Option<()> {
        let word = c.peek()?;
        let is_named = self.names.iter().next() == Some(stem(&word.word));
        let fits = match Deed::of_word(word) {
            Some(Deed::Cancel | Deed::Change) => {
                is_named && c.back_over(",|.|!|please").follows("yes|yeah|yep|and")
            }
            _ => is_named || self.is_deed(word),
        };
        (fits || c.sees("make the|make that|make it .|set it|finalize|finalise|complete")).then(|| c.at += 1)
    }

    /// Takes "it", "the booking" or a detail.
    pub fn object(&self, c: &mut Cursor) -> Option<()> {
        let named = |c: &mut Cursor| {
            c.eat("the|that|this|my");
            let word = c.take(|word| word.is_content())?;
            (self.names.has(word) || self.is_label(word) || self.is_deed(word)).then_some(())
        };
        c.attempt(named).or_else(|| c.need("it|that|this|them|those")).or_else(|| self.detail(c))?;
        c.eat("up");
        Some(())
    }

    /// Whether the words here are a value that was read back, or may be a name in place of one.
    pub fn is_named(&self, c: Cursor) -> bool {
        let is_name = |word: &Token| word.is_proper() || self.held.has(word);
        c.sees_if(is_name) && c.follows("to|for|at|from|under|is|it")
            || self.repeats.iter().chain(&self.amounts).any(|span| span.contains(&c.at))
    }

    /// Whether the words here ask for a value that was read back: "who", "which account".
    pub fn is_asked_about(&self, mut c: Cursor) -> bool {
        let has = |kind| {
            self.targets.iter().any(|it| it.kind == kind || it.param.tree().iter().any(|it| it.kind == kind))
        };
        let has_about = |kind, words| self.targets.iter().any(|it| it.kind == kind && it.is_about(words));
        c.sees("again|was it ?|was that ?|you say|you said|i say|i said|it going to ?|it for ?")
            || c.sees("how much") && !c.ahead(2).sees("time|longer") && has_about(ParamType::Number, MONEY)
            || c.sees("how much|fee|fees|total|currency|rate") && has(ParamType::Money)
            || c.sees("how long") && (has(ParamType::Duration) || has(ParamType::DateRange))
            || c.sees("what dates|which dates|which days|how many nights|how many days")
                && has(ParamType::DateRange)
            || c.sees("who|whom")
                && (has_about(ParamType::String, PERSON) || has_about(ParamType::Enum, PERSON))
            || c.sees("what time is|what time was|what time ?|when is it") && has(ParamType::Time)
            || c.sees("what day|which day|when is it") && has(ParamType::Date)
            || c.sees("where is it going|where does it go") && !c.ahead(4).sees("to")
            || c.eat("which|what|how many|what is the|what is my|tell me the") && self.heads_label(c)
    }

    /// Whether the word here is one of a list or a group that was read back.
    pub fn is_part(&self, c: Cursor) -> bool {
        c.sees_if(|word| word.is_content() && self.parts.has(word))
    }

    /// Whether the run of nouns that starts here ends in a word of a param's label.
    fn heads_label(&self, c: Cursor) -> bool {
        let nouns = (0..3).map_while(|at| c.ahead(at).peek().filter(|word| word.is_content()));
        nouns.filter(|word| !word.is(GENERIC)).last().is_some_and(|head| self.is_label(head))
    }

    fn is_deed(&self, word: &Token) -> bool {
        self.deed.is_some() && Deed::of_word(word) == self.deed
    }

    fn is_label(&self, word: &Token) -> bool {
        self.targets.iter().any(|target| target.names.has(word))
    }
}

/// Where the reply first holds all of `wanted`, if that is short enough to be said again.
fn first_quotation(sentence: &Sentence, wanted: &[Token]) -> Option<Span> {
    (1..=12).contains(&wanted.len()).then_some(())?;
    let is_same = |said: &[Token]| said.iter().zip(wanted).all(|(said, wanted)| said.word == wanted.word);
    let start = sentence.windows(wanted.len()).position(is_same)?;
    Some(start..start + wanted.len())
}
