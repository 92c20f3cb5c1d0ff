//! Says what was not taken from a turn, and why, so that nothing is dropped in silence.

use super::{
    Move,
    details::{Detail, unused},
};
use crate::{
    ParamType,
    declaration::Declaration,
    english::grammar::{Doubt, Entity, Mention, Sentence, Token},
};

/// For a turn that gave `details`: a value in it that is unclear, or that the action has no place for.
pub fn beside(sentence: &Sentence, action: &Declaration, details: &[Detail]) -> Option<Move> {
    let lacks = |kinds: &[ParamType]| {
        !action.params.iter().any(|it| kinds.contains(&it.kind) || it.kind == ParamType::Enum)
    };
    let matters = |mention: &&Mention| match mention.entity {
        Entity::Vague(_) => true,
        Entity::Day(_) => lacks(&[ParamType::Date, ParamType::DateTime]),
        Entity::Clock(_) | Entity::Moment(_) => lacks(&[ParamType::Time, ParamType::DateTime]),
        Entity::Email(_) => !details.iter().any(|detail| detail.kind == ParamType::Email),
        Entity::Number(amount) => amount.is_money && !details.iter().any(|it| it.kind == ParamType::Number),
        Entity::Phone(_) | Entity::Code => false,
    };
    let mention = unused(sentence, details).find(matters)?;
    Some(remark(sentence, mention, None))
}

/// For a turn that gave nothing: why its first value would not do.
pub fn instead(sentence: &Sentence) -> Option<Move> {
    let is_vague = |mention: &&Mention| matches!(mention.entity, Entity::Vague(_));
    let mention = sentence.mentions.iter().find(is_vague).or(sentence.mentions.first())?;
    Some(remark(sentence, mention, Some(Doubt::Inexact)))
}

fn remark(sentence: &Sentence, mention: &Mention, otherwise: Option<Doubt>) -> Move {
    let doubt = if let Entity::Vague(doubt) = mention.entity { Some(doubt) } else { otherwise };
    // What makes a value inexact is the words around it, so a short turn is quoted whole.
    let is_all = otherwise.is_some() && doubt == Some(Doubt::Inexact) && sentence.tokens.len() <= 12;
    let lead = usize::from(
        doubt == Some(Doubt::Inexact) && sentence.at(mention.span.start).follows_if(Token::is_word),
    );
    let span = if is_all { 0..sentence.tokens.len() } else { mention.span.start - lead..mention.span.end };
    Move::PassOver { words: sentence.quote(span).to_owned(), doubt }
}
