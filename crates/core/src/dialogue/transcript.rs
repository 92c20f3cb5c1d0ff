//! The latest lines that were said to the user.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Packed;
use crate::{limits, wire::Line};

/// How many lines a client that comes back can catch up on.
const KEPT_LINES: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Transcript {
    last_id: u64,
    lines: VecDeque<(u64, Packed<Line>)>,
    /// The lines that the assistant did not write and has not been told of.
    #[serde(skip)]
    pub unshared: Vec<String>,
}

impl Transcript {
    pub fn add(&mut self, line: Line) -> Line {
        self.last_id += 1;
        let line = Line { id: self.last_id, ..line };
        if self.lines.len() >= KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((line.id, Packed::new(&line)));
        line
    }

    pub fn last_id(&self) -> u64 {
        self.last_id
    }

    /// Has the next line come after one that the client has heard and a snapshot has missed.
    pub fn skip_to(&mut self, heard: u64) {
        self.last_id = limits::count(self.last_id.max(heard));
    }

    /// The lines after the one with this id.
    pub fn since(&self, heard: u64) -> Vec<Line> {
        self.lines.iter().filter(|(id, _)| *id > heard).filter_map(|(_, line)| line.unpack()).collect()
    }
}
