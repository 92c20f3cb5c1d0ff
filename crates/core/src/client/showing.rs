//! What the user is shown and told, in their language.

use super::{Client, Delivery, Effect, Said};
use crate::{ActionFlow, Outcome, language::Phrase, limits, wire::Line};

impl Client {
    pub(super) fn show(&mut self, flow: ActionFlow) {
        if let Some(outcome) = &flow.outcome {
            self.note_doubt(&flow.name, outcome);
        }
        let mut shown = Box::new(flow.clone());
        shown.outcome.iter_mut().for_each(|outcome| outcome.data = self.runs.take_data(&flow.action_id));
        self.translate(&mut shown);
        self.conversation.flow = Some(flow);
        self.effects.push(Effect::Flow(Some(shown)));
    }

    /// Doubt about an action lasts until a run of it succeeds.
    pub(super) fn note_doubt(&mut self, name: &str, outcome: &Outcome) {
        if outcome.ok || outcome.uncertain {
            self.uncertain.retain(|known| known != name);
        }
        if outcome.uncertain {
            self.uncertain.insert(0, name.to_owned());
            self.uncertain.truncate(limits::DOUBTS);
        }
    }

    /// Puts a flow's stock phrases into the user's language.
    fn translate(&self, flow: &mut ActionFlow) {
        let refusal = match &mut flow.awaiting {
            Some(crate::Awaiting::Input { refusal: Some(refusal), .. }) => {
                Some((&refusal.code, &mut refusal.reason))
            }
            _ => None,
        };
        let outcome = flow.outcome.as_mut().map(|outcome| (&outcome.code, &mut outcome.message));
        if let Some((Some(code), text)) = refusal.or(outcome)
            && let Some(translated) = self.settings.language.template(code)
        {
            translated.clone_into(text);
        }
    }

    pub(super) fn note_delivery(&mut self, delivery: Delivery) {
        if std::mem::replace(&mut self.conversation.delivery, delivery) != delivery {
            self.effects.push(Effect::Delivery(delivery));
        }
    }

    /// Says what has become of the last press, if it was still under way.
    pub(super) fn end_delivery(&mut self, delivery: Delivery) {
        if self.conversation.delivery == Delivery::Pending {
            self.note_delivery(delivery);
        }
    }

    /// Says something when there is no session to say it.
    pub(super) fn tell(&mut self, phrase: &Phrase) {
        self.conversation.has_digressed = true;
        self.show_line(Line { phrases: vec![phrase.clone()], ..Line::default() });
    }

    /// Tells how a run has ended, with the `title` of one that was in the background.
    pub(super) fn tell_outcome(&mut self, title: Option<&str>, outcome: &Outcome) {
        self.conversation.has_digressed = true;
        let name = title.map(|title| Phrase::new("outcome.of").with("title", title));
        self.show_line(Line {
            phrases: name.into_iter().chain([outcome.phrase()]).collect(),
            ..Line::default()
        });
    }

    pub(super) fn show_line(&mut self, line: Line) {
        self.effects.push(Effect::Said(Said::of(
            line,
            self.conversation.flow.as_ref(),
            self.settings.renderer(),
        )));
    }
}
