//! What the session asks of a language.

use serde_json::Value;

use super::{
    TableReader, amounts, answer, consent,
    details::{self, mentioned},
    intent,
    slot::{Filling, Slot, only},
    source::Text,
};
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    language::{
        Phrase, primary,
        vocabulary::{Deed, Meaning},
    },
    reader::{AboutWaiting, Reader, Situation, Source, Stance},
};

impl TableReader {
    /// What the turn comes to for `param`, if no other word could change that.
    fn filling(&self, text: &str, param: &Param, situation: Situation) -> Option<Filling> {
        let sentence = self.sentence(text, situation);
        let slot = Slot::new(param, sentence.lexicon);
        let (said, is_qualified) = mentioned(&sentence, &slot);
        slot.filling(&said).filter(|_| !is_qualified && !said.is_empty())
    }
}

impl Reader for TableReader {
    fn knows(&self, language: &str) -> bool {
        primary(language).eq_ignore_ascii_case(self.vocabulary.tag)
    }

    fn stance(&self, text: &str, action: &Declaration, _: &Args, situation: Situation) -> Stance {
        consent::stance(&self.sentence(text, situation), action)
    }

    fn backs_out(&self, text: &str, asked: Option<&Param>, situation: Situation) -> bool {
        let sentence = self.sentence(text, situation);
        let is_choice =
            |param| Slot::new(param, sentence.lexicon).named_choice(&mut sentence.at(0)).is_some();
        consent::backs_out(&sentence) && !asked.is_some_and(is_choice)
    }

    /// A yes that goes on is asked for again, so the session need not know where a further request starts.
    fn further_request(
        &self,
        _: &str,
        _: &Declaration,
        _: Option<&Param>,
        _: &[&Declaration],
        _: Situation,
    ) -> Option<usize> {
        None
    }

    fn is_only_requests(&self, _: &str, _: &[&Declaration], _: Situation) -> bool {
        false
    }

    fn about_waiting(
        &self,
        text: &str,
        waiting: &[(&Declaration, &Args)],
        open: Option<(&Declaration, &Args)>,
        situation: Situation,
    ) -> Option<AboutWaiting> {
        let sentence = self.sentence(text, situation);
        let takes_back = sentence.has(Meaning::BackOut)
            || sentence.has(Meaning::Verb(Deed::Undo))
            || sentence.is_negated();
        let subjects: Vec<_> = sentence.tokens.iter().filter(|it| it.is_unknown()).collect();
        let named = |action: &Declaration| {
            let title = intent::Wording::new(&action.title, sentence.lexicon);
            subjects.iter().filter(|it| title.has(it)).count()
        };
        let meant: Vec<_> = (0..waiting.len()).filter(|at| takes_back && named(waiting[*at].0) > 0).collect();
        let is_clear = |at: &&usize| {
            let is_plain = !(sentence.is_question() || sentence.is_negated());
            is_plain
                && named(waiting[**at].0) == subjects.len()
                && open.is_none_or(|(open, _)| named(open) == 0)
        };
        (!meant.is_empty()).then(|| {
            only(&meant).filter(is_clear).map_or(AboutWaiting::Unclear, |at| AboutWaiting::Drops(*at))
        })
    }

    /// The tables have no words for it, so a model sends no form in these languages.
    fn asks_to_submit(&self, _: &str, _: Situation) -> bool {
        false
    }

    fn bare_answer(&self, text: &str, param: &Param, situation: Situation) -> Option<Value> {
        if param.kind == ParamType::String {
            return param.accept(&text.into()).filter(|_| param.verbatim);
        }
        let sentence = self.sentence(text, situation);
        let mut slot = Slot::new(param, sentence.lexicon);
        slot.is_asked = true;
        answer::pick(&sentence, &slot).or_else(|| {
            (!sentence.is_too_long() && !sentence.is_question()).then_some(())?;
            let details = details::read(&sentence, &[slot], &[]);
            let is_bare = details.accounts_for_all();
            match only(details.fillings)? {
                (_, Filling::Value(value)) if is_bare => Some(value),
                _ => None,
            }
        })
    }

    fn values(&self, text: &str, param: &Param, situation: Situation) -> Vec<Value> {
        match self.filling(text, param, situation) {
            Some(Filling::Value(value)) => vec![value],
            _ => Vec::new(),
        }
    }

    fn misfit(&self, text: &str, param: &Param, situation: Situation) -> Option<Phrase> {
        match self.filling(text, param, situation)? {
            Filling::Misfit(cause) => Some(cause),
            _ => None,
        }
    }

    fn currencies(&self, text: &str, situation: Situation) -> Vec<&'static str> {
        let sentence = self.sentence(text, situation);
        let mut codes =
            Vec::from_iter(sentence.places().filter_map(|mut c| amounts::currency(&mut c)?.first().copied()));
        codes.dedup();
        codes
    }

    fn source<'a>(&'a self, text: &'a str, situation: Situation<'a>) -> Box<dyn Source + 'a> {
        Box::new(Text::new(self.lexicon(), text, situation))
    }
}
