use super::*;

/// A turns on a virtual clock, with the microphone on.
struct Talk {
    turns: TurnTaking,
    now: Moment,
}

impl Talk {
    fn new() -> Self {
        let mut talk = Self { turns: TurnTaking::new(false), now: Moment(0) };
        assert_eq!(talk.give(Input::Microphone(true)), [Effect::Listen(1)]);
        talk
    }

    fn give(&mut self, input: Input) -> Vec<Effect> {
        self.turns.handle(self.now, input)
    }

    fn next_deadline(&mut self) -> Vec<Effect> {
        self.now = self.turns.deadline().unwrap();
        self.give(Input::Tick)
    }

    fn speak(&mut self, line: &str) {
        self.give(Input::Line(line.into()));
        self.give(Input::Spoken(self.turns.speech_id));
        assert_eq!(self.next_deadline(), [Effect::Listen(self.turns.speech_id)]);
    }

    fn sends(&mut self, speech_id: SpeechId, text: &str) -> bool {
        self.give(Input::Heard(speech_id, text.into())).contains(&Effect::Send(text.into()))
    }
}

#[test]
fn only_a_final_result_is_a_turn_and_only_once() {
    let mut talk = Talk::new();
    assert_eq!(talk.give(Input::Hearing(1, "yes".into())), []);
    assert_eq!(talk.turns.caption, "yes");
    assert!(talk.sends(1, "yes, but at three"));
    assert!(!talk.sends(1, "yes, but at three"));
}

#[test]
fn recognition_stops_before_speech_and_its_late_result_is_dropped() {
    let mut talk = Talk::new();
    let effects = talk.give(Input::Line("Shall I go ahead?".into()));
    assert_eq!(effects, [Effect::StopListening, Effect::Speak(2, "Shall I go ahead?".into())]);
    assert!(!talk.sends(1, "yes"));
}

#[test]
fn a_yes_begun_before_a_muted_read_back_does_not_answer_it() {
    let mut talk = Talk::new();
    talk.give(Input::Mute(true));
    assert_eq!(talk.give(Input::Line("Shall I go ahead?".into())), [Effect::StopListening]);
    assert!(!talk.sends(1, "yes"));
}

#[test]
fn our_own_words_are_an_echo_only_just_after_we_said_them() {
    let mut talk = Talk::new();
    talk.speak("Shall I go ahead?");
    assert!(!talk.sends(talk.turns.speech_id, "Go ahead"));
    talk.next_deadline();
    talk.now = talk.now + ECHO_TIME;
    assert!(talk.sends(talk.turns.speech_id, "Go ahead"));
}

#[test]
fn a_quick_answer_in_other_words_is_taken() {
    let mut talk = Talk::new();
    talk.speak("Shall I go ahead?");
    assert!(talk.sends(talk.turns.speech_id, "yes"));
}

#[test]
fn a_voice_that_never_ends_is_stopped_and_the_next_line_follows() {
    let mut talk = Talk::new();
    talk.give(Input::Line("One.".into()));
    assert_eq!(talk.give(Input::Line("Two.".into())), []);
    assert_eq!(talk.next_deadline(), [Effect::StopSpeaking, Effect::Speak(3, "Two.".into())]);
}

#[test]
fn an_interruption_drops_the_rest_and_gives_the_user_the_floor() {
    let mut talk = Talk::new();
    talk.give(Input::Line("One.".into()));
    talk.give(Input::Line("Two.".into()));
    assert_eq!(talk.give(Input::Interrupt), [Effect::StopSpeaking]);
    assert_eq!(talk.next_deadline(), [Effect::Listen(4)]);
}

#[test]
fn a_forgotten_microphone_turns_itself_off() {
    let mut talk = Talk::new();
    assert_eq!(talk.next_deadline(), [Effect::StopListening]);
    assert!(!talk.turns.is_open() && talk.turns.deadline().is_none());
}

#[test]
fn a_failure_turns_the_microphone_off_and_is_not_retried() {
    let mut talk = Talk::new();
    talk.give(Input::Failed(1, "voice.denied"));
    assert_eq!(talk.give(Input::Stopped(1)), []);
    assert_eq!((talk.turns.problem, talk.turns.deadline()), (Some("voice.denied"), None));
}

#[test]
fn lines_are_silent_without_the_microphone_unless_the_app_asks() {
    let speaks = |always| !TurnTaking::new(always).handle(Moment(0), Input::Line("Hello.".into())).is_empty();
    assert_eq!((speaks(false), speaks(true)), (false, true));
}
