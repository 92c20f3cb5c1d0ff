//! Whole numbers in words: "two hundred and five", "twenty-first".

use text2num::{LangInterpreter, digit_string::DigitString, lang::English};

use super::token::{Kind, Token};

/// The most digits that a float holds exactly.
pub const MOST_DIGITS: usize = 15;

pub const SCALES: &str = "hundred|thousand|million|billion";

/// Makes one token of each number.
pub fn join_numbers(tokens: &mut Vec<Token>) {
    let (mut at, mut is_fraction) = (0, false);
    while let Some(rest @ [_, ..]) = tokens.get_mut(at..) {
        if let Some((length, number, kind)) = number(rest, is_fraction)
            && let Some([first, others @ ..]) = rest.get_mut(..length)
        {
            (first.number, first.kind) = (Some(number), kind);
            for other in others {
                first.word.push_str(&std::mem::take(&mut other.word));
                first.bytes.end = other.bytes.end;
            }
            at += length - 1;
        }
        is_fraction = rest[0].is("point") || is_fraction && (rest[0].is_cardinal() || rest[0].is("oh|o"));
        at += 1;
    }
    tokens.retain(|token| !token.word.is_empty());
}

/// The length in tokens, value and kind of the number that `tokens` start by spelling.
fn number(tokens: &[Token], is_fraction: bool) -> Option<(usize, u64, Kind)> {
    let (mut found, mut digits) = (None, DigitString::new());
    for (at, token) in tokens.iter().enumerate() {
        let word = match token.word.as_str() {
            "a" if at == 0 && tokens.get(1).is_some_and(|next| next.is(SCALES)) => continue,
            "and" | "," if at > 0 && tokens[at - 1].is(SCALES) => continue,
            "-" if at > 0 && tokens[at - 1].word != "-" => continue,
            // The scale of "three point four million" is the whole number's.
            "thousand" | "million" | "billion" if is_fraction && at > 0 => break,
            // text2num misspells this one.
            "sixtieth" => "sixteeth",
            word => word,
        };
        // It would also take "o", and plurals such as "hundreds" and "thirds".
        let is_one_number = word != "o" && !word.ends_with('s');
        if !is_one_number || English::new().apply(word, &mut digits).is_err() || digits.len() > MOST_DIGITS {
            break;
        }
        found =
            Some((at + 1, digits.parse(), if digits.is_ordinal() { Kind::Ordinal } else { Kind::Spelled }));
        if digits.is_null() || digits.is_ordinal() {
            break;
        }
    }
    found
}
