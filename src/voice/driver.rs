//! Carries out what the [`TurnTaking`] decides.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::{Rc, Weak},
};

use leptos::prelude::*;

use super::{
    Listening, Speaking, SpeechServices,
    turn_taking::{Effect, Input, TurnTaking},
};
use crate::{
    browser::clock::{self, Alarm},
    hooks::AvatarHandle,
};

pub(super) struct Driver {
    turns: RefCell<TurnTaking>,
    services: SpeechServices,
    avatar: AvatarHandle,
    /// A service may report from inside its call. Reports queue, so that effects stay in order.
    inputs: RefCell<VecDeque<Input>>,
    is_draining: Cell<bool>,
    tick: Alarm,
}

impl Driver {
    pub fn new(avatar: AvatarHandle, services: SpeechServices, always_speaks: bool) -> Rc<Self> {
        Rc::new_cyclic(|driver: &Weak<Self>| {
            let driver = driver.clone();
            Self {
                turns: RefCell::new(TurnTaking::new(always_speaks)),
                services,
                avatar,
                inputs: RefCell::default(),
                is_draining: Cell::default(),
                tick: Alarm::new(move || _ = driver.upgrade().map(|driver| driver.handle(Input::Tick))),
            }
        })
    }

    pub fn handle(self: &Rc<Self>, input: Input) {
        if matches!(input, Input::Microphone(true)) {
            self.unlock_speech();
        }
        self.inputs.borrow_mut().push_back(input);
        if self.is_draining.replace(true) {
            return;
        }
        while let Some(effects) = self.next_effects() {
            effects.into_iter().for_each(|effect| untrack(|| self.carry_out(effect)));
        }
        self.is_draining.set(false);
        let turns = self.turns.borrow();
        self.tick.set(turns.deadline());
        self.avatar.voice().show(&turns);
    }

    pub fn unlock_speech(&self) {
        self.services.synthesizer.unlock();
    }

    fn next_effects(&self) -> Option<Vec<Effect>> {
        let input = self.inputs.borrow_mut().pop_front()?;
        Some(self.turns.borrow_mut().handle(clock::now(), input))
    }

    fn carry_out(self: &Rc<Self>, effect: Effect) {
        let SpeechServices { recognizer, synthesizer } = &self.services;
        let (driver, locale) = (Rc::downgrade(self), || self.avatar.words.locale());
        match effect {
            Effect::Listen(speech_id) => recognizer.listen(&locale(), Listening(driver, speech_id)),
            Effect::StopListening => recognizer.stop(),
            Effect::Speak(speech_id, text) => {
                synthesizer.speak(&text, &locale(), Speaking(driver, speech_id))
            }
            Effect::StopSpeaking => synthesizer.stop(),
            Effect::Remark(code) => self.handle(Input::Line(self.avatar.words.text(code))),
            Effect::Send(text) => _ = self.avatar.send(&text),
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let turns = self.turns.get_mut();
        if turns.is_speaking() {
            self.services.synthesizer.stop();
        } else if turns.is_open() {
            self.services.recognizer.stop();
        }
    }
}
