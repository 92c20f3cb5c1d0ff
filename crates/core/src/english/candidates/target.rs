//! A place for one value, and what a sentence offers to put there.

use serde_json::Value;

use super::{choice, contact, count, duration, flag, money, period, repair::settle, text, when};
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    english::grammar::{
        Entity, Kind, Name, Sentence, Span,
        units::Unit,
        words::{STOP, Stems, stem},
    },
    phrase::Phrase,
};

/// The rank of a mention whose form alone says what it is, as "3pm" does. Below zero, nothing is offered.
pub const CLEAR: i32 = 4;
/// What a word of the param's own name adds.
pub const CUED: i32 = 4;

/// How likely the user is to speak of a param. Each step adds one to the rank of its candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attention {
    Unasked,
    ReadBack,
    Asked,
}

/// A param, or the day or the hour of a `datetime` param.
pub struct Target<'a> {
    pub param: &'a Param,
    pub kind: ParamType,
    pub attention: Attention,
    /// The value that the param has so far.
    pub held: Option<Value>,
    /// From the labels of the action's other params.
    pub labels: Stems,
    /// From the param's name and label.
    pub names: Stems,
    /// From its description.
    pub hints: Stems,
    /// From its action's name.
    pub topic: Stems,
    /// For the one number of an action, from the choices of its other params, which it may count.
    pub things: Stems,
    /// The words that tell it from its siblings, the params of the same type: the "out" of `check_out`.
    pub own_words: Stems,
    /// The words of those siblings' names.
    pub sibling_words: Stems,
    /// Those that it is declared in, or that a choice of currency beside it offers.
    pub units: Vec<Unit>,
    pub has_siblings: bool,
    /// Another param's text has been given, which a correction could be meant for.
    pub follows_text: bool,
    is_first_sibling: bool,
}

/// A value that a sentence holds for a target. Of several, the one of highest rank is meant.
pub struct Candidate {
    pub span: Span,
    pub value: Value,
    pub rank: i32,
}

/// The value that a mention has for a target, and its rank.
type Appraisal<'a> = dyn Fn(&Entity, &Span) -> Option<(Value, i32)> + 'a;

impl Candidate {
    pub fn new(span: Span, value: impl Into<Value>, rank: i32) -> Self {
        Self { span, value: value.into(), rank }
    }

    /// One candidate for each mention that `read` gives a value and a rank.
    pub fn each(sentence: &Sentence, read: &Appraisal) -> Vec<Self> {
        let appraised =
            sentence.mentions.iter().filter_map(|it| Some((&it.span, read(&it.entity, &it.span)?)));
        appraised.map(|(span, (value, rank))| Self::new(span.clone(), value, rank)).collect()
    }
}

impl<'a> Target<'a> {
    /// The targets of all of an action's params.
    pub fn all(action: &'a Declaration, attention: &dyn Fn(&Param) -> Attention) -> Vec<Self> {
        let targets = |param| Self::among(param, &action.name, &action.params, attention(param));
        action.params.iter().flat_map(targets).collect()
    }

    /// The same, for an action that already has these details.
    pub fn holding(
        action: &'a Declaration,
        held: &Args,
        attention: &dyn Fn(&Param) -> Attention,
    ) -> Vec<Self> {
        let is_given_text =
            |param: &Param| param.kind == ParamType::String && held.get(&param.name).is_some();
        let hold = |target: Self| Self {
            held: held.get(&target.param.name).cloned(),
            follows_text: action.params.iter().any(|it| it.name != target.param.name && is_given_text(it)),
            ..target
        };
        Self::all(action, attention).into_iter().map(hold).collect()
    }

    /// The one or two targets of a param that is read on its own.
    pub fn of(param: &'a Param, attention: Attention) -> Vec<Self> {
        Self::among(param, "", &[], attention)
    }

    fn among(param: &'a Param, action: &str, params: &[Param], attention: Attention) -> Vec<Self> {
        let alike = || params.iter().filter(|other| other.kind == param.kind);
        let mut shared = Stems::default();
        for sibling in alike().filter(|other| other.name != param.name) {
            add_name_words(&mut shared, sibling, &Stems::default());
        }
        let others = params.iter().filter(|other| other.name != param.name);
        let labels = Stems::of(&others.map(|other| &other.label).collect::<Vec<_>>());
        let is_only_number = param.kind == ParamType::Number && alike().nth(1).is_none();
        let choices = params
            .iter()
            .filter(|_| is_only_number)
            .flat_map(|it| it.values.iter().map(|value| it.label_of(value)));
        let things = Stems::of(&choices.collect::<Vec<_>>());
        let kinds = match param.kind {
            ParamType::DateTime => &[ParamType::Date, ParamType::Time],
            _ => std::slice::from_ref(&param.kind),
        };
        let target = |&kind| {
            let mut own_words = Stems::default();
            add_name_words(&mut own_words, param, &shared);
            direction(param).into_iter().for_each(|preposition| own_words.push(preposition));
            Self {
                param,
                kind,
                attention,
                held: None,
                labels: labels.clone(),
                names: Stems::of(&[&param.name, &param.label]),
                hints: Stems::of(&[&param.description]),
                topic: Stems::of(&[action]),
                things: things.clone(),
                own_words,
                sibling_words: shared.clone(),
                units: if kind == ParamType::Number { units_of(param, params) } else { Vec::new() },
                has_siblings: alike().nth(1).is_some(),
                follows_text: false,
                is_first_sibling: alike().next().is_some_and(|first| first.name == param.name),
            }
        };
        kinds.iter().map(target).collect()
    }

    pub fn is_asked(&self) -> bool {
        self.attention == Attention::Asked
    }

    /// Whether a value that is mentioned in passing may replace the one held. That of "my rent was 900" may not.
    pub fn may_change(&self, sentence: &Sentence) -> bool {
        const CUES: &str =
            "no|make|instead|actually|meant|mean|sorry|should|pay|send|transfer|only|just|not|but|about";
        self.attention != Attention::ReadBack
            || sentence.is_terse
            || sentence.len() <= 4
            || sentence.asks_for_change
            || sentence.has(CUES)
            || sentence.iter().any(|word| self.names.has(word))
    }

    /// Whether the param's name or label has one of `words`.
    pub fn is_named(&self, words: &str) -> bool {
        self.names.has_any(words)
    }

    /// Whether its name, label or description has one of `words`.
    pub fn is_about(&self, words: &str) -> bool {
        self.is_named(words) || self.hints.has_any(words)
    }

    /// Every value in the sentence, in order, even one that it rules out.
    pub fn mentioned(&self, sentence: &Sentence) -> Vec<Candidate> {
        match self.kind {
            ParamType::String => Vec::from_iter(text::candidate(sentence, self)),
            ParamType::Boolean => Vec::from_iter(flag::candidate(sentence, self)),
            ParamType::Enum => choice::candidates(sentence, self),
            ParamType::Number => count::candidates(sentence, self),
            ParamType::Date => when::days(sentence, self),
            ParamType::Time => when::times(sentence, self),
            ParamType::Email => contact::emails(sentence, self),
            ParamType::Phone => contact::phones(sentence, self),
            ParamType::Money => money::candidates(sentence, self),
            ParamType::DateRange => period::candidates(sentence, self),
            ParamType::Duration => duration::candidates(sentence, self),
            _ => Vec::new(),
        }
    }

    /// Every value that the sentence stands by, in order. It is null where its words are not exactly one.
    pub fn candidates(&self, sentence: &Sentence) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for mut candidate in self.mentioned(sentence) {
            let cue = if self.has_siblings { self.sibling_cue(sentence, &candidate.span) } else { 0 };
            candidate.rank += self.attention as i32 + cue;
            // Text and booleans deal with negations themselves.
            if matches!(self.kind, ParamType::String | ParamType::Boolean) {
                candidates.push(candidate);
            } else if candidate.rank >= 0 {
                settle(&mut candidates, candidate, sentence);
            }
        }
        candidates
    }

    /// What the words around `span` say for this param and against its siblings.
    fn sibling_cue(&self, sentence: &Sentence, span: &Span) -> i32 {
        const ENDING: &str = "until|till|through|back|return|returning";
        let is_when = matches!(self.kind, ParamType::Date | ParamType::Time);
        let edge = if self.is_first_sibling { "from|starting|start" } else { ENDING };
        let is_in_clause =
            |&at: &usize| !sentence.is_mentioned(at) && !sentence.at(at).sees_any(&[STOP, "and|but"]);
        let mut cue = 0;
        for (distance, at) in (0..span.start).rev().take(7).take_while(is_in_clause).enumerate() {
            let c = sentence.at(at);
            // The "to" of `to_account` counts only next to the value.
            if c.sees_if(|word| self.own_words.has(word)) && (distance < 3 || !c.sees("to|from")) {
                return CUED + i32::from(distance < 2);
            }
            cue = cue.max(if is_when && c.sees(edge) { CUED - 1 } else { 0 });
        }
        let names_it_after =
            sentence.at(span.end).sees_if(|next| next.is_content() && self.own_words.has(next));
        if names_it_after && self.kind != ParamType::Number { CUED - 1 } else { cue }
    }
}

/// What the sentence holds for a param that is read on its own.
pub fn offered(sentence: &Sentence, param: &Param, attention: Attention) -> Vec<Candidate> {
    Target::of(param, attention).iter().flat_map(|target| target.candidates(sentence)).collect()
}

/// The clean form of a candidate's value, or why the param does not take it.
pub fn vet(param: &Param, value: &Value) -> Result<Value, Phrase> {
    match param.kind {
        ParamType::Money => money::vet(param, value),
        _ => {
            param.parts(value).into_iter().try_for_each(|(_, inner, part)| vet(inner, part).map(drop))?;
            param.vet(value).map_err(|problem| problem.phrase)
        }
    }
}

/// Those of `all` that share the highest score.
pub fn highest<T, S: Ord>(mut all: Vec<T>, score: impl Fn(&T) -> S) -> Vec<T> {
    let best = all.iter().map(&score).max();
    all.retain(|item| Some(score(item)) == best);
    all
}

/// The word that leads to the value of a param at one end of a journey or a payment.
pub fn direction(param: &Param) -> Option<&'static str> {
    let (names, first) = (Stems::of(&[&param.name, &param.label]), param.name.split('_').next());
    if names.has_any("origin|source|sender|payer") || first == Some("from") {
        Some("from")
    } else {
        (names.has_any("destination|target|recipient|receiver|payee") || first == Some("to")).then_some("to")
    }
}

fn units_of(param: &Param, params: &[Param]) -> Vec<Unit> {
    let choices = params.iter().flat_map(|other| other.values.iter().chain(&other.labels));
    let choices = Stems::of(&choices.filter(|it| it.len() < 16).collect::<Vec<_>>());
    let own = Stems::of(&[&param.name, &param.label, &param.description]);
    Unit::among(&own).chain(Unit::among(&choices).filter(Unit::is_money)).collect()
}

/// Adds every word of a param's name and label that is not `shared`, and `check_out` also as "checkout".
fn add_name_words(words: &mut Stems, param: &Param, shared: &Stems) {
    for name in [&param.name, &param.label] {
        let tokens = &Name::declared(name).tokens;
        let words_of_name = tokens.iter().filter(|word| word.is_word() || word.kind == Kind::Ordinal);
        for word in words_of_name.filter(|word| !word.is("of|the") && !shared.has(word)) {
            words.push(stem(&word.word));
        }
        if let [first, second, ..] = &tokens[..] {
            let joined = first.word.clone() + &second.word;
            if !shared.contains(&joined) {
                words.push(&joined);
            }
        }
    }
}
