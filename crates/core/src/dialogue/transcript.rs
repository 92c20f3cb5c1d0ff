//! The latest lines that were said to the user.

use std::collections::VecDeque;

use super::Packed;
use crate::wire::Line;

/// How many lines a client that comes back can catch up on.
const KEPT_LINES: usize = 8;

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<(u64, Packed<Line>)>,
    /// The lines that the assistant did not write and has not been told of.
    pub unshared: Vec<String>,
}

impl Transcript {
    pub fn add(&mut self, line: Line) -> Line {
        let line = Line { id: self.lines.back().map_or(1, |(id, _)| id + 1), ..line };
        if self.lines.len() >= KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((line.id, Packed::new(&line)));
        line
    }

    /// The lines after the one with this id.
    pub fn since(&self, heard: u64) -> Vec<Line> {
        self.lines.iter().filter(|(id, _)| *id > heard).filter_map(|(_, line)| line.unpack()).collect()
    }
}
