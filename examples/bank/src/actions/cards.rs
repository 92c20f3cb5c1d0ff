use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::bank::Bank;

#[derive(ActionParams)]
pub struct CardChoice {
    pub card: String,
}

/// There is none while all the cards are frozen.
pub fn freeze_card(bank: Bank) -> Option<ActionDefinition> {
    let freeze = move |CardChoice { card }, _| async move {
        let mut cards = bank.cards.write();
        let card = cards.iter_mut().find(|it| it.id == card).ok_or(ActionError::new("that card is gone"))?;
        card.is_frozen = true;
        Ok(format!("{} is frozen.", card.name))
    };
    let active: Vec<_> =
        bank.cards.read().iter().filter(|it| !it.is_frozen).map(|it| (it.id, it.name)).collect();
    let action = ActionDefinition::new("freeze_card", "Freeze a card, so that it cannot be used.", freeze)
        .title("Freeze a card")
        .examples(["My card was stolen", "I've lost my card", "Block my card"])
        .destructive()
        .consent(Consent::Button);
    (!active.is_empty()).then(|| action.choices(CardChoice::CARD, active))
}
