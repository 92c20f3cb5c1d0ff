//! Looking a word up in a list, which is one string with a `|` between its entries.

/// Whether `word` is one of the `|`-separated `words`.
pub fn listed(words: &str, word: &str) -> bool {
    offset_in(words, word).is_some()
}

/// The place of `word` among the `|`-separated `words`.
pub fn index_in(words: &str, word: &str) -> Option<usize> {
    Some(position(words, offset_in(words, word)?))
}

fn offset_in(words: &str, word: &str) -> Option<usize> {
    let mut entries = Entries::like(words, word);
    loop {
        let (offset, rest) = entries.next_after(word)?;
        if matches!(rest, [] | [b'|', ..]) {
            return Some(offset);
        }
    }
}

/// How many entries of `list` come before the one at `offset`.
pub fn position(list: &str, offset: usize) -> usize {
    list.bytes().take(offset).filter(|&byte| byte == b'|').count()
}

/// The entries of a `|`-separated list that have some initial.
///
/// Reading spends its time here. Splitting the whole list takes several times as long.
pub struct Entries<'a> {
    list: &'a str,
    initial: u8,
    at: usize,
}

impl<'a> Entries<'a> {
    pub fn like(list: &'a str, word: &str) -> Self {
        Self::with_initial(list, word.bytes().next().unwrap_or(b'|'))
    }

    pub fn with_initial(list: &'a str, initial: u8) -> Self {
        Self { list, initial, at: 0 }
    }

    fn next_offset(&mut self) -> Option<usize> {
        let bytes = self.list.as_bytes();
        let is_first = self.at == 0 && bytes.first() == Some(&self.initial);
        let offset = if is_first { 0 } else { after_bar(bytes, self.at, self.initial)? };
        self.at = offset + 1;
        Some(offset)
    }

    /// The next entry that starts with `word`: its offset, and all of the list after that word.
    pub fn next_after(&mut self, word: &str) -> Option<(usize, &'a [u8])> {
        loop {
            let offset = self.next_offset()?;
            if let Some(rest) = after(self.list.as_bytes().get(offset..)?, word) {
                return Some((offset, rest));
            }
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.list.get(self.next_offset()?..)?;
        rest.get(..rest.bytes().position(|byte| byte == b'|').unwrap_or(rest.len()))
    }
}

/// What follows `word` at the start of `bytes`. Most differ by their second letter, long before `memcmp` pays off.
pub fn after<'a>(bytes: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (head, rest) = bytes.split_at_checked(word.len())?;
    head.iter().zip(word.as_bytes()).all(|(a, b)| a == b).then_some(rest)
}

/// The first place past `from` where `initial` follows a `|`. It tries eight places at once.
fn after_bar(bytes: &[u8], from: usize, initial: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 0xff;
    let (bars, initials) = (ONES * u64::from(b'|'), ONES * u64::from(initial));
    let mut rest = bytes.get(from..)?;
    while let Some(&[before @ .., _]) = rest.first_chunk::<9>()
        && let Some(&[_, after @ ..]) = rest.first_chunk::<9>()
    {
        // A byte of this is zero where both match, and taking one from it then sets its top bit.
        let misfits = (u64::from_le_bytes(before) ^ bars) | (u64::from_le_bytes(after) ^ initials);
        let fits = misfits.wrapping_sub(ONES) & !misfits & (ONES << 7);
        if fits != 0 {
            return Some(bytes.len() - rest.len() + fits.trailing_zeros() as usize / 8 + 1);
        }
        rest = &rest[8..];
    }
    while let [first, tail @ ..] = rest {
        if *first == b'|' && tail.first() == Some(&initial) {
            return Some(bytes.len() - tail.len());
        }
        rest = tail;
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_list_is_searched_as_if_it_were_split(
            entries in prop::collection::vec("[ab}é]{1,3}", 0..12),
            word in "[ab}é]{1,3}",
        ) {
            let list = entries.join("|");
            prop_assert_eq!(index_in(&list, &word), entries.iter().position(|entry| *entry == word));
            let alike = entries.iter().filter(|entry| entry.as_bytes()[0] == word.as_bytes()[0]);
            prop_assert!(Entries::like(&list, &word).eq(alike));
        }
    }
}
