//! What belongs to a word.

use icu_properties::{CodePointSetData, props::GraphemeExtend};

/// A letter of any script, or a mark that combines with one.
pub fn is_letter(c: char) -> bool {
    let is_emoji_mark = matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{20e3}');
    let is_mark = || c == '\u{200d}' || CodePointSetData::new::<GraphemeExtend>().contains(c);
    c.is_alphabetic() || !c.is_ascii() && !is_emoji_mark && is_mark()
}
