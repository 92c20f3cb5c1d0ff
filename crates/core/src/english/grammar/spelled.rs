//! Whole numbers in words: "two hundred and five", "twenty-first".

use super::{
    list::{index_in, listed},
    token::{Kind, Token},
};

/// The most digits that a float holds exactly.
pub const MOST_DIGITS: usize = 15;

const CARDINALS: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|\
    fifteen|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|\
    thousand|million|billion|fourty|nought";
/// In the same order, from one on.
const ORDINALS: &str = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|\
    thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth|thirtieth|fortieth|\
    fiftieth|sixtieth|seventieth|eightieth|ninetieth|hundredth|thousandth|millionth|billionth|fourtieth";
const SCALES: &str = "hundred|thousand|million|billion";

/// Makes one token of each number.
pub fn join_numbers(tokens: &mut Vec<Token>) {
    let mut at = 0;
    while let Some(rest @ [_, ..]) = tokens.get_mut(at..) {
        if let Some((length, number, kind)) = number(rest)
            && let Some([first, others @ ..]) = rest.get_mut(..length)
        {
            (first.number, first.kind) = (Some(number), kind);
            for other in others {
                first.word.push_str(&std::mem::take(&mut other.word));
                first.bytes.end = other.bytes.end;
            }
            at += length - 1;
        }
        at += 1;
    }
    tokens.retain(|token| !token.word.is_empty());
}

/// The length in tokens, value and kind of the number that `tokens` start by spelling.
fn number(tokens: &[Token]) -> Option<(usize, u64, Kind)> {
    let (mut found, mut so_far, mut previous) = (None, 0, "");
    for (at, token) in tokens.iter().enumerate() {
        let word = token.word.as_str();
        let links = match word {
            "a" => at == 0 && tokens.get(1).is_some_and(|next| next.is(SCALES)),
            "and" | "," => listed(SCALES, previous),
            "-" => at > 0 && previous != "-",
            _ => false,
        };
        previous = word;
        if links {
            continue;
        }
        let Some((worth, kind)) = worth(word) else { break };
        let Some(number) = followed_by(so_far, worth) else { break };
        (found, so_far) = (Some((at + 1, number, kind)), number);
        if number == 0 || kind == Kind::Ordinal {
            break;
        }
    }
    found
}

fn worth(word: &str) -> Option<(u64, Kind)> {
    const LARGER: [u32; 6] = [100, 1000, 1_000_000, 1_000_000_000, 40, 0];
    let (place, kind) = match index_in(CARDINALS, word) {
        Some(place) => (place, Kind::Spelled),
        None => (index_in(ORDINALS, word)? + 1, Kind::Ordinal),
    };
    let worth = match place {
        ..=20 => place as u32,
        21..=27 => (place as u32 - 18) * 10,
        _ => *LARGER.get(place - 28)?,
    };
    Some((worth.into(), kind))
}

/// What `so_far` becomes with one more word, unless that starts another number, as the "thirty" of "two thirty" does.
fn followed_by(so_far: u64, worth: u64) -> Option<u64> {
    let (kept, added) = match worth {
        0 => return (so_far == 0).then_some(0),
        1..=9 if so_far % 100 == 10 => return None,
        1..=99 => (so_far, worth),
        100 if so_far > 0 && so_far.is_multiple_of(100) => return None,
        1000 | 1_000_000 if !(so_far / worth).is_multiple_of(1000) => return None,
        scale => (so_far - so_far % scale, (so_far % scale).max(1).checked_mul(scale)?),
    };
    let digits = added.checked_ilog10()? + 1;
    (digits as usize <= MOST_DIGITS && kept.is_multiple_of(10_u64.pow(digits))).then(|| kept + added)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};
    use text2num::{LangInterpreter, digit_string::DigitString, lang::English};

    use super::{super::tokenize, *};

    /// How many of `words` text2num takes for one number, and that number.
    fn by_text2num(words: &[&str]) -> (usize, u64) {
        let (mut digits, mut read) = (DigitString::new(), (0, 0));
        for word in words {
            if English::new().apply(word, &mut digits).is_err() || digits.len() > MOST_DIGITS {
                break;
            }
            read = (read.0 + 1, digits.parse());
            if digits.is_null() {
                break;
            }
        }
        read
    }

    #[test]
    fn sixtieth_is_an_ordinal() {
        assert!(matches!(tokenize("sixtieth")[..], [Token { number: Some(60), kind: Kind::Ordinal, .. }]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn number_words_are_read_as_text2num_reads_them(words in prop::collection::vec(select({
            // It misspells this one. Scales are listed more often, since they make the long numbers.
            let all = [CARDINALS, ORDINALS, SCALES, SCALES, SCALES, SCALES, SCALES, CARDINALS];
            all.iter().flat_map(|list| list.split('|')).filter(|word| *word != "sixtieth").collect::<Vec<_>>()
        }), 1..8)) {
            let (length, number) = by_text2num(&words);
            let first = &tokenize(&words.join(" "))[0];
            prop_assert_eq!((&first.word, first.number), (&words[..length].concat(), Some(number)));
        }
    }
}
