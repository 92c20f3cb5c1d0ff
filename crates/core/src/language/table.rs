//! A language's phrases, as one text. A pointer for each string would cost a page another kilobyte.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Table {
    /// Each code, followed by its template.
    pub(super) text: &'static str,
    pub(super) lengths: &'static [[u16; 2]],
}

/// Makes a [`Table`] of `(code, template)` pairs.
macro_rules! table {
    ($(($code:literal, $template:literal),)+) => {
        Table { text: concat!($($code, $template),+), lengths: &[$([$code.len() as u16, $template.len() as u16]),+] }
    };
}
pub(super) use table;

impl Table {
    /// Each code with its template.
    pub fn phrases(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.lengths.iter().scan(self.text, |rest, &[code, template]| {
            let (code, after) = rest.split_at_checked(code.into())?;
            let (template, after) = after.split_at_checked(template.into())?;
            *rest = after;
            Some((code, template))
        })
    }

    pub fn find(self, code: &str) -> Option<&'static str> {
        let mut start = 0;
        for &[code_length, template_length] in self.lengths {
            let middle = start + usize::from(code_length);
            let end = middle + usize::from(template_length);
            if middle - start == code.len() && self.text.get(start..middle) == Some(code) {
                return self.text.get(middle..end);
            }
            start = end;
        }
        None
    }
}
