//! Carries out what the [`Floor`] decides.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::{Rc, Weak},
};

use leptos::prelude::*;

use super::{
    Listening, Speaking, SpeechServices,
    floor::{Effect, Floor, Input},
};
use crate::{
    AvatarHandle,
    browser::clock::{self, Alarm},
};

pub(super) struct Driver {
    floor: RefCell<Floor>,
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
                floor: RefCell::new(Floor::new(always_speaks)),
                services,
                avatar,
                inputs: RefCell::default(),
                is_draining: Cell::default(),
                tick: Alarm::new(move || _ = driver.upgrade().map(|driver| driver.handle(Input::Tick))),
            }
        })
    }

    pub fn handle(self: &Rc<Self>, input: Input) {
        self.inputs.borrow_mut().push_back(input);
        if self.is_draining.replace(true) {
            return;
        }
        while let Some(effects) = self.next_effects() {
            effects.into_iter().for_each(|effect| untrack(|| self.carry_out(effect)));
        }
        self.is_draining.set(false);
        let floor = self.floor.borrow();
        self.tick.set(floor.deadline());
        self.avatar.voice().show(&floor);
    }

    fn next_effects(&self) -> Option<Vec<Effect>> {
        let input = self.inputs.borrow_mut().pop_front()?;
        Some(self.floor.borrow_mut().handle(clock::now(), input))
    }

    fn carry_out(self: &Rc<Self>, effect: Effect) {
        let SpeechServices { recognizer, synthesizer } = &self.services;
        let (driver, locale) = (Rc::downgrade(self), || self.avatar.words.browser_locale());
        match effect {
            Effect::Listen(spell) => recognizer.listen(&locale(), Listening(driver, spell)),
            Effect::StopListening => recognizer.stop(),
            Effect::Speak(spell, text) => synthesizer.speak(&text, &locale(), Speaking(driver, spell)),
            Effect::StopSpeaking => synthesizer.stop(),
            Effect::Send(text) => _ = self.avatar.send(&text),
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let floor = self.floor.get_mut();
        if floor.is_speaking() {
            self.services.synthesizer.stop();
        } else if floor.is_open() {
            self.services.recognizer.stop();
        }
    }
}
