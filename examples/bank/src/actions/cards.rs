use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::bank::Bank;

#[derive(ActionParams)]
pub struct CardChoice {
    pub card: String,
}

/// Its data is the card's id.
pub fn freeze_card(bank: Bank) -> Option<ActionDefinition> {
    let action = switch(bank, true, "freeze_card", "Freeze a card, so that it cannot be used.")?
        .title("Freeze a card")
        .examples(["My card was stolen", "I've lost my card", "Block my card"]);
    Some(action.destructive().consent(Consent::Button))
}

pub fn unfreeze_card(bank: Bank) -> Option<ActionDefinition> {
    let action = switch(bank, false, "unfreeze_card", "Let a frozen card be used again.")?;
    Some(action.title("Unfreeze a card").consent(Consent::Plain))
}

/// There is no action while no card could be switched in this way.
fn switch(bank: Bank, freezes: bool, name: &str, description: &str) -> Option<ActionDefinition> {
    let handler = move |CardChoice { card }, _| async move {
        let mut cards = bank.cards.write();
        let card = cards.iter_mut().find(|it| it.id == card).ok_or(ActionError::new("that card is gone"))?;
        card.is_frozen = freezes;
        let words = format!("{} {}.", card.name, if freezes { "is frozen" } else { "works again" });
        Ok(ActionOutput::words(words).with_data(card.id))
    };
    let cards: Vec<_> =
        bank.cards.read().iter().filter(|it| it.is_frozen != freezes).map(|it| (it.id, it.name)).collect();
    (!cards.is_empty())
        .then(|| ActionDefinition::new(name, description, handler).choices(CardChoice::CARD, cards))
}
