//! The words of what an app declares: names, labels, descriptions and examples.

use std::{cell::RefCell, rc::Rc};

use super::{
    cursor::Tokens,
    token::tokenize,
    words::{Stems, stem},
};
use crate::{declaration::readable, limits};

const PLACES: usize = 512;

pub struct Name {
    text: String,
    pub tokens: Tokens,
    /// Those of its words that carry a subject.
    pub stems: Stems,
}

impl Name {
    /// Reads a text such as `check_in` or `teamSize`.
    pub fn read(text: &str) -> Self {
        let (tokens, mut stems) = (tokenize(&readable(text)), Stems::default());
        for word in tokens.iter().filter(|token| token.is_content()) {
            stems.push(stem(&word.word));
        }
        Self { text: text.to_owned(), tokens, stems }
    }

    /// As `read`, but remembered, since every turn of every session needs the same few. That outlasts the session,
    /// so it is not for a user's values.
    pub fn declared(text: &str) -> Rc<Self> {
        thread_local! {
            static KNOWN: RefCell<[Option<Rc<Name>>; PLACES]> = const { RefCell::new([const { None }; PLACES]) };
        }
        let hash = text.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        KNOWN.with_borrow_mut(|known| match &mut known[hash as usize % PLACES] {
            Some(name) if name.text == text => Rc::clone(name),
            _ if text.len() > limits::DESCRIPTION_CHARS => Rc::new(Self::read(text)),
            place => Rc::clone(place.insert(Rc::new(Self::read(text)))),
        })
    }
}
