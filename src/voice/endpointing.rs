//! Tells from the loudness alone when a user has begun to speak, and when they have finished.

use std::time::Duration;

/// How often the loudness is given.
pub const INTERVAL: Duration = Duration::from_millis(50);
/// A shorter sound is a click or a knock, in which a model would hear words that nobody said.
const LEAST_SPEECH: Duration = Duration::from_millis(200);
const CLOSING_PAUSE: Duration = Duration::from_millis(1000);
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const LONGEST_TURN: Duration = Duration::from_secs(30);
/// The root mean square of quiet speech, where a full swing is 1.
const QUIETEST_SPEECH: f32 = 0.01;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Waiting,
    Speaking,
    Finished,
    /// Nothing has been said, so the recording can start afresh.
    Silent,
    /// What is cut off might have taken the rest back, so none of it is a turn.
    TooLong,
}

#[derive(Default)]
pub struct Endpointing {
    elapsed: Duration,
    speech: Duration,
    pause: Duration,
    /// The loudness of the room. It falls at once, and rises slowly.
    noise: f32,
}

impl Endpointing {
    pub fn hear(&mut self, loudness: f32) -> Verdict {
        self.elapsed += INTERVAL;
        self.noise = loudness.min(self.noise + 0.0002);
        if loudness > QUIETEST_SPEECH.max(3.0 * self.noise) {
            (self.speech, self.pause) = (self.speech + INTERVAL, Duration::ZERO);
        } else {
            self.pause += INTERVAL;
        }
        let (has_spoken, has_paused) = (self.speech >= LEAST_SPEECH, self.pause >= CLOSING_PAUSE);
        if has_paused && !has_spoken {
            self.speech = Duration::ZERO;
        }
        match (has_spoken, has_paused) {
            (true, true) => Verdict::Finished,
            (true, false) if self.elapsed >= LONGEST_TURN => Verdict::TooLong,
            (true, false) => Verdict::Speaking,
            (false, true) if self.elapsed >= LONGEST_SILENCE => {
                self.elapsed = Duration::ZERO;
                Verdict::Silent
            }
            (false, _) => Verdict::Waiting,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first verdict that ends a recording, for stretches of a loudness and a length in intervals.
    fn ending(stretches: &[(f32, usize)]) -> Option<(usize, Verdict)> {
        let mut endpointing = Endpointing::default();
        let levels = stretches.iter().flat_map(|(loudness, count)| std::iter::repeat_n(*loudness, *count));
        levels
            .map(|it| endpointing.hear(it))
            .enumerate()
            .find(|(_, it)| !matches!(it, Verdict::Waiting | Verdict::Speaking))
    }

    #[test]
    fn a_turn_outlasts_a_breath_and_ends_after_a_second_of_quiet() {
        assert_eq!(ending(&[(0.1, 10), (0.0, 15), (0.1, 10), (0.002, 99)]), Some((54, Verdict::Finished)));
    }

    #[test]
    fn clicks_are_no_turn() {
        assert_eq!(ending(&[(0.5, 2), (0.0, 30), (0.5, 2), (0.0, 99)]), Some((99, Verdict::Silent)));
    }

    #[test]
    fn speech_that_never_pauses_is_given_up() {
        assert_eq!(ending(&[(0.2, 5), (0.0, 1)].repeat(200)).map(|it| it.1), Some(Verdict::TooLong));
    }
}
