//! From Markdown to the few things that we draw.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Past these a text is shown as it is. A few lines can describe a table of a hundred thousand cells.
const MOST_DEPTH: usize = 16;
const MOST_EVENTS: usize = 4000;

#[derive(Debug, PartialEq)]
pub enum Node {
    Text(String),
    Element(Kind, Vec<Node>),
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    Paragraph,
    Heading,
    Quote,
    CodeBlock,
    /// With the number of its first item, if it is numbered.
    List(Option<u64>),
    Item,
    Table,
    TableHead,
    Row,
    Cell,
    Emphasis,
    Strong,
    Struck,
    Code,
    /// With its destination as it was written.
    Link(String),
    /// What is drawn as its content alone: an image as its description, and HTML as its source.
    Bare,
}

impl Kind {
    fn of(tag: Tag) -> Self {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => Self::Paragraph,
            Tag::Heading { .. } => Self::Heading,
            Tag::BlockQuote(_) => Self::Quote,
            Tag::CodeBlock(_) => Self::CodeBlock,
            Tag::List(first) => Self::List(first),
            Tag::Item => Self::Item,
            Tag::Table(_) => Self::Table,
            Tag::TableHead => Self::TableHead,
            Tag::TableRow => Self::Row,
            Tag::TableCell => Self::Cell,
            Tag::Emphasis => Self::Emphasis,
            Tag::Strong => Self::Strong,
            Tag::Strikethrough => Self::Struck,
            Tag::Link { dest_url, .. } => Self::Link(dest_url.into_string()),
            _ => Self::Bare,
        }
    }
}

pub fn parse(text: &str) -> Vec<Node> {
    within_limits(text)
        .unwrap_or_else(|| vec![Node::Element(Kind::Paragraph, vec![Node::Text(text.to_owned())])])
}

fn within_limits(text: &str) -> Option<Vec<Node>> {
    let mut open = vec![(Kind::Bare, Vec::new())];
    for (at, event) in
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).enumerate()
    {
        (at < MOST_EVENTS && open.len() <= MOST_DEPTH).then_some(())?;
        let node = match event {
            Event::Start(tag) => {
                open.push((Kind::of(tag), Vec::new()));
                continue;
            }
            Event::End(_) => open.pop().map(|(kind, children)| Node::Element(kind, children))?,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Node::Text(text.into_string()),
            Event::Code(code) => Node::Element(Kind::Code, vec![Node::Text(code.into_string())]),
            Event::SoftBreak | Event::HardBreak => Node::Text("\n".into()),
            _ => continue,
        };
        open.last_mut()?.1.push(node);
    }
    open.pop().map(|(_, nodes)| nodes)
}

/// The words of `text` without its marks, with a pause after each cell and each block.
pub fn spoken(text: &str) -> String {
    fn say(nodes: &[Node], words: &mut String) {
        for node in nodes {
            let (kind, children) = match node {
                Node::Text(text) => {
                    words.push_str(text);
                    continue;
                }
                Node::Element(kind, children) => (kind, children),
            };
            if matches!(kind, Kind::List(_)) {
                pause(words, '.');
            }
            say(children, words);
            match kind {
                Kind::Cell => pause(words, ','),
                Kind::Paragraph
                | Kind::Heading
                | Kind::CodeBlock
                | Kind::Item
                | Kind::TableHead
                | Kind::Row => pause(words, '.'),
                _ => {}
            }
        }
    }
    let mut words = String::new();
    say(&parse(text), &mut words);
    words.trim_end().to_owned()
}

fn pause(words: &mut String, mark: char) {
    words.truncate(words.trim_end().trim_end_matches(',').len());
    if words.ends_with(|last: char| !".!?:;…。".contains(last)) {
        words.push(mark);
    }
    words.extend((!words.is_empty()).then_some(' '));
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn speech_leaves_the_marks_out() {
        let text = "## Fees\n\n**Two** things, *see* [our list](https://example.com):\n\n- `SEPA`\n- abroad\n\n\
                    | Kind | Fee |\n| --- | --- |\n| Card | 2% |";
        assert_eq!(spoken(text), "Fees. Two things, see our list: SEPA. abroad. Kind, Fee. Card, 2%.");
    }

    #[test]
    fn html_stays_text_and_an_image_is_its_description() {
        assert_eq!(spoken("<b>Hi</b> ![a cat](https://example.com/cat.png)"), "<b>Hi</b> a cat.");
    }

    #[test]
    fn a_text_that_is_too_deep_or_too_large_to_draw_is_shown_as_it_is() {
        let table = format!("{}|\n{}|\n{}", "|a".repeat(400), "|-".repeat(400), "|a\n".repeat(700));
        for text in [">".repeat(3000) + " deep", table] {
            assert_eq!(parse(&text), [Node::Element(Kind::Paragraph, vec![Node::Text(text.clone())])]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_marks_can_hide_a_word_that_opens_the_text(marks in "[-*_~`>|#\\[\\]()!<: \n\té1.]{0,80}") {
            let text = format!("Total {marks}");
            prop_assert!(spoken(&text).starts_with("Total"), "{text:?}");
        }
    }
}
