//! What each of the client's messages does.

use super::Session;
use crate::{
    Args, AvatarError, ErrorCode, Mode,
    dialogue::prompts,
    gate::Origin,
    limits,
    wire::{ClientMessage, Declared, Handler, SessionMessage, Settled},
};

impl Session {
    pub(super) fn receive(&mut self, message: ClientMessage) -> Result<(), AvatarError> {
        let dialogue = &mut self.dialogue;
        let require = |holds, otherwise| if holds { Ok(()) } else { Err(AvatarError::invalid(otherwise)) };
        match message {
            ClientMessage::Hello(hello) => self.take_greeting(*hello),
            ClientMessage::Ping {} => dialogue.gate.send(SessionMessage::Pong {}),
            ClientMessage::Bye {} => {}
            ClientMessage::Say { text } => {
                dialogue.transcript.unshared.push(limits::clip(&text, limits::TURN_CHARS).to_owned());
                dialogue.say_words(&text, false);
            }
            ClientMessage::Context { entries } => {
                let fitting = entries.iter().filter(|entry| entry.fits());
                dialogue.context = fitting.take(limits::CONTEXT_ENTRIES).cloned().collect();
            }
            ClientMessage::Notify { text } => {
                self.assistant.notify(limits::clip(&text, limits::CONTEXT_CHARS))
            }
            _ if self.mode != Mode::Call => {
                return Err(AvatarError::new(
                    ErrorCode::InvalidMode,
                    "only `Mode::Call` has actions and turns",
                ));
            }
            ClientMessage::Declare { actions, handlers } => self.take_declarations(actions, &handlers),
            ClientMessage::Turn { text, heard, .. } => self.take_turn(&text, heard)?,
            ClientMessage::Input { action, args, request, .. } => self.take_input(&action, &args, request),
            ClientMessage::Withdraw { request } => dialogue.gate.withdraw(request),
            ClientMessage::Confirm { action_id, revision } => {
                require(
                    dialogue.gate.confirm(&action_id, revision),
                    "the Confirm is not for the details in review",
                )?;
            }
            ClientMessage::Cancel { action_id, .. } => {
                require(dialogue.gate.cancel(&action_id), "that action has run or ended")?;
            }
            ClientMessage::Extend { action_id } => {
                require(dialogue.gate.extend(&action_id), "that action is not in review")?
            }
            ClientMessage::Stop {} => self.assistant.interrupt(&mut dialogue.view()),
            ClientMessage::DropRequest { id } => {
                require(dialogue.drop_request(id), "that request is not waiting")?
            }
            ClientMessage::GoOn {} => require(dialogue.go_on(), "no request is waiting to go on")?,
            ClientMessage::Checked { check_id, verdict } => dialogue.gate.take_verdict(&check_id, verdict),
            ClientMessage::Found { query_id, records } => dialogue.gate.take_records(&query_id, records),
            ClientMessage::Prepared { query_id, preparation } => {
                dialogue.gate.take_preparation(&query_id, preparation)
            }
            ClientMessage::Result { call_id, result } | ClientMessage::Correction { call_id, result } => {
                dialogue.gate.take_result(&call_id, result);
                dialogue.gate.send(SessionMessage::Ack { call_id });
            }
        }
        Ok(())
    }

    fn take_declarations(&mut self, actions: Vec<Declared>, handlers: &[Handler]) {
        let dialogue = &mut self.dialogue;
        let complaints = dialogue.offers.replace(
            actions,
            handlers,
            self.grants,
            self.project.as_deref(),
            &dialogue.user.abilities,
        );
        for refusal in complaints.refusals {
            dialogue.report(AvatarError::invalid(refusal));
        }
        for message in complaints.warnings {
            dialogue.gate.send(SessionMessage::Warning { message });
        }
        if !handlers.is_empty() {
            dialogue.gate.send(SessionMessage::Resolved { actions: dialogue.offers.resolved() });
        }
        dialogue.owes_prompt |= dialogue.gate.keep_to(&dialogue.offers);
    }

    fn take_input(&mut self, action: &str, args: &Args, request: Option<u64>) {
        let dialogue = &mut self.dialogue;
        let offer =
            dialogue.offers.find(action).filter(|offer| !offer.declaration.is_page_control()).cloned();
        let offer = offer.ok_or_else(|| "that action is not available right now".to_owned());
        let Err(why) = offer
            .and_then(|offer| dialogue.put(&offer, args, request.map_or(Origin::Input, Origin::Request)))
        else {
            return self.assistant.see_input(args);
        };
        dialogue.report(AvatarError::invalid(&why));
        match request {
            Some(request) => dialogue.gate.send(SessionMessage::Settled(Settled::refused(request, &why))),
            // The user may believe that the change was made.
            None if !dialogue.is_running() => {
                dialogue.say(vec![prompts::unusable()]);
                dialogue.gate.dispute();
                dialogue.owes_prompt = true;
            }
            None => {}
        }
    }
}
