//! Text on its way to a voice, and back from a microphone.

/// Chrome's network voices stop after about 15 seconds, which is some 200 characters.
const PIECE_CHARS: usize = 160;

/// `line` in pieces short enough to speak, cut after a sentence where possible, or else after a word.
pub fn pieces(line: &str) -> Vec<String> {
    let (mut pieces, mut rest) = (Vec::new(), line.trim());
    while let Some((limit, _)) = rest.char_indices().nth(PIECE_CHARS) {
        let spaces = || rest[..limit].rmatch_indices(' ').map(|(at, _)| at);
        let after_sentence = spaces().find(|&at| rest[..at].ends_with(['.', '?', '!']));
        let (piece, tail) = rest.split_at(after_sentence.or_else(|| spaces().next()).unwrap_or(limit));
        pieces.push(piece.to_owned());
        rest = tail.trim_start();
    }
    pieces.extend((!rest.is_empty()).then(|| rest.to_owned()));
    pieces
}

/// Whether all that was `heard` is a run of the words that were `spoken`.
pub fn is_echo(heard: &str, spoken: &str) -> bool {
    let spaced = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.fold(" ".to_owned(), |spaced, word| spaced + &word.to_lowercase() + " ")
    };
    spaced(spoken).contains(&spaced(heard))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_after_sentences_and_loses_nothing() {
        let line = "This sentence has some forty characters. ".repeat(9);
        let pieces = pieces(&line);
        assert!(pieces.iter().all(|piece| piece.len() <= PIECE_CHARS && piece.ends_with('.')));
        assert_eq!(pieces.join(" "), line.trim());
    }

    #[test]
    fn text_with_no_spaces_is_cut_between_characters() {
        let line = "予約".repeat(200);
        assert_eq!((pieces(&line).len(), pieces(&line).concat()), (3, line));
    }

    #[test]
    fn an_echo_is_whole_words_in_our_order() {
        assert!(is_echo("say YES", "Say yes, or press Confirm."));
        assert!(!is_echo("yes", "Eyes on the prize."));
        assert!(!is_echo("yes confirm", "Say yes, or press Confirm."));
    }
}
