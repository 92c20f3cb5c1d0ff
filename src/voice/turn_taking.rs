//! Whose turn it is to speak: the user's or the assistant's, never both, since recognition hears synthesis.
//!
//! It is sans-IO, as the client is.

use std::{collections::VecDeque, time::Duration};

use avatar_actions_core::time::{Moment, earliest};

use super::text::{is_echo, pieces};

/// Speakers go on sounding for a moment after synthesis reports its end. No yes counts sooner after a read-back.
const PAUSE: Duration = Duration::from_millis(400);
/// Our own words, heard this soon after we said them, are an echo.
const ECHO_TIME: Duration = Duration::from_millis(1200);
const ECHO: &str = "voice.echo";
/// A microphone that hears nothing for this long has been forgotten.
const SILENCE: Duration = Duration::from_secs(120);

/// Names one stretch of listening or speaking. News of an earlier one is late, and is dropped.
pub type SpeechId = u64;

pub enum Input {
    Microphone(bool),
    Mute(bool),
    Interrupt,
    /// The assistant has a line.
    Line(String),
    Spoken(SpeechId),
    Hearing(SpeechId, String),
    Heard(SpeechId, String),
    Stopped(SpeechId),
    /// With the code of the phrase that says why.
    Failed(SpeechId, &'static str),
    Tick,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Listen(SpeechId),
    StopListening,
    Speak(SpeechId, String),
    StopSpeaking,
    Send(String),
    /// Speak the phrase with this code.
    Remark(&'static str),
}

#[derive(Clone, Copy, Default)]
enum Holder {
    #[default]
    Nobody,
    Pause(Moment),
    User,
    /// Until then at most: some voices never report their end.
    Assistant(Moment),
}

#[derive(Default)]
pub struct TurnTaking {
    /// Whether lines are spoken even while the microphone is off.
    always_speaks: bool,
    pub is_muted: bool,
    pub caption: String,
    pub problem: Option<&'static str>,
    /// While the microphone is on, when it turns itself off.
    open_until: Option<Moment>,
    holder: Holder,
    speech_id: SpeechId,
    unspoken: VecDeque<String>,
    last_spoken: String,
    echo_until: Moment,
    effects: Vec<Effect>,
}

impl TurnTaking {
    pub fn new(always_speaks: bool) -> Self {
        Self { always_speaks, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.open_until.is_some()
    }

    pub fn is_speaking(&self) -> bool {
        matches!(self.holder, Holder::Assistant(_))
    }

    pub fn deadline(&self) -> Option<Moment> {
        earliest([self.holder_ends(), self.open_until])
    }

    fn holder_ends(&self) -> Option<Moment> {
        match self.holder {
            Holder::Pause(ends) | Holder::Assistant(ends) => Some(ends),
            Holder::Nobody | Holder::User => None,
        }
    }

    #[must_use]
    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Effect> {
        match input {
            Input::Spoken(speech_id)
            | Input::Hearing(speech_id, _)
            | Input::Heard(speech_id, _)
            | Input::Stopped(speech_id)
            | Input::Failed(speech_id, _)
                if speech_id != self.speech_id => {}
            Input::Microphone(on) => self.set_microphone(now, on),
            Input::Mute(on) => {
                self.is_muted = on;
                if on {
                    self.interrupt(now);
                }
            }
            Input::Interrupt => self.interrupt(now),
            Input::Line(line) => self.answer(now, &line),
            Input::Hearing(_, text) => self.caption = text,
            Input::Heard(_, text) => self.take_turn(now, text),
            Input::Spoken(_) | Input::Stopped(_) => self.pass(now),
            Input::Failed(_, problem) => {
                self.set_microphone(now, false);
                self.problem = Some(problem);
            }
            Input::Tick if self.open_until.is_some_and(|ends| ends <= now) => self.set_microphone(now, false),
            Input::Tick if self.holder_ends().is_some_and(|ends| ends <= now) => self.time_out(now),
            Input::Tick => {}
        }
        std::mem::take(&mut self.effects)
    }

    fn set_microphone(&mut self, now: Moment, on: bool) {
        self.open_until = on.then(|| now + SILENCE);
        self.problem = None;
        match self.holder {
            // At once, since browsers ask for permission only in answer to a press.
            Holder::Nobody if on => self.listen(),
            Holder::Assistant(_) => self.interrupt(now),
            _ if !on => self.pass(now),
            _ => {}
        }
    }

    /// Even an unspoken line ends the user's turn, so that a yes begun before a read-back never answers it.
    fn answer(&mut self, now: Moment, line: &str) {
        if (self.always_speaks || self.is_open()) && !self.is_muted {
            self.unspoken.extend(pieces(line));
        }
        self.open_until = self.open_until.map(|_| now + SILENCE);
        if !self.is_speaking() {
            self.pass(now);
        }
    }

    fn take_turn(&mut self, now: Moment, text: String) {
        let is_ours = now < self.echo_until && is_echo(&text, &self.last_spoken);
        self.pass(now);
        // It may have been the user after all. The remark is made once, since it can have an echo too.
        if is_ours && self.problem.replace(ECHO).is_none() {
            self.effects.push(Effect::Remark(ECHO));
        } else if !is_ours && !text.trim().is_empty() {
            self.problem = None;
            self.open_until = self.open_until.map(|_| now + SILENCE);
            self.effects.push(Effect::Send(text));
        }
    }

    fn interrupt(&mut self, now: Moment) {
        if self.is_speaking() {
            self.unspoken.clear();
            self.time_out(now);
        }
    }

    fn time_out(&mut self, now: Moment) {
        if self.is_speaking() {
            self.effects.push(Effect::StopSpeaking);
            self.pass(now);
        } else {
            self.listen();
        }
    }

    fn listen(&mut self) {
        self.speech_id += 1;
        self.holder = Holder::User;
        self.effects.push(Effect::Listen(self.speech_id));
    }

    /// Ends the present stretch of listening or speaking. The assistant goes next if it has something to say.
    fn pass(&mut self, now: Moment) {
        match self.holder {
            Holder::User => self.effects.push(Effect::StopListening),
            Holder::Assistant(_) => self.echo_until = now + ECHO_TIME,
            Holder::Nobody | Holder::Pause(_) => {}
        }
        self.speech_id += 1;
        self.caption.clear();
        self.holder = match self.unspoken.pop_front() {
            Some(piece) => {
                let longest = Duration::from_millis(3000 + 120 * piece.len() as u64);
                self.last_spoken.clone_from(&piece);
                self.effects.push(Effect::Speak(self.speech_id, piece));
                Holder::Assistant(now + longest)
            }
            None if self.is_open() => Holder::Pause(now + PAUSE),
            None => Holder::Nobody,
        };
    }
}

#[cfg(test)]
#[path = "turn_taking_tests.rs"]
mod tests;
