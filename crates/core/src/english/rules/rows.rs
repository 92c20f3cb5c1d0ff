//! Lists of groups: "2 desks and eight chairs", "3 hours of consulting at 80 euros", "remove the second line".

use serde_json::{Map, Value};

use super::{
    edits::{Edit, JOINTS, cue, edit},
    lists::after_label,
};
use crate::{
    Param, ParamType,
    english::{
        candidates::{Attention, Candidate, Target, price, vet},
        grammar::{
            Cursor, Entity, Kind, Name, Sentence, Span, Token,
            units::unit,
            words::{FILLER, STOP, Stems, YES},
        },
        turn,
    },
    limits,
};

type Row = Map<String, Value>;

/// The fields of a row, by the part that each plays in "2 desks at 80 euros".
struct Shape<'a> {
    item: &'a Param,
    /// What the row is of: its first choice or, with none, its first text.
    key: Option<&'a Param>,
    count: Option<&'a Param>,
    /// The values that have a form of their own, in the order of the turn.
    values: Vec<(&'a Param, Candidate)>,
    /// The words for a row and for the list.
    names: Stems,
    /// The words for the fields.
    labels: Stems,
}

/// What one clause says of a row.
struct Said {
    row: Row,
    span: Span,
    /// The place of the held row that it points at: "the second line".
    place: Option<usize>,
}

/// The new rows, and the words that gave them.
pub fn read(sentence: &Sentence, list: &Target, held: Vec<Value>) -> (Vec<Value>, Vec<Span>) {
    let shape = Shape::of(sentence, list);
    let mut rows: Vec<Row> = held.iter().filter_map(|row| row.as_object().cloned()).collect();
    let (mut spans, mut earlier, mut swapped) = (Vec::<Span>::new(), None, None);
    // Rows are named by the places that they had, so they go at the end.
    let (mut gone, mut kept) = (Vec::new(), None::<Vec<usize>>);
    let is_labelled = after_label(sentence, list).is_some();
    // "Make it 3" is for the rows only if the action has nothing else.
    let is_about_rows = list.attention == Attention::ReadBack && list.labels.iter().next().is_none()
        || sentence.iter().any(|word| shape.labels.has(word));
    for clause in shape.clauses(sentence).into_iter().take(2 * limits::LIST_ITEMS + 1) {
        let Some(Said { row, span, place }) = shape.said(sentence, clause.clone(), held.len()) else {
            continue;
        };
        let from = spans.last().map_or(0, |last| last.end).max(clause.start.saturating_sub(1));
        let has_more = span.clone().any(|at| sentence.at(at).sees("more|extra|another"));
        let edit = if has_more { Edit::Add } else { edit(sentence, from, &span, earlier) };
        let has_key = shape.key.is_some_and(|key| row.contains_key(&key.name));
        let is_text = shape.key.is_some_and(|key| key.kind == ParamType::String);
        let only_row = (held.len() == 1 && is_about_rows).then_some(0);
        let found = place
            .or_else(|| shape.find(&rows[..held.len().min(rows.len())], &row))
            .or(only_row.filter(|_| !has_key));
        // Any words could be a text, so a new row of one needs a question, a cue or all its parts.
        let is_cued = is_labelled && (row.len() > 1 || sentence.at(span.start).follows(":"))
            || edit == Edit::Add
                && (row.len() > 1 || sentence.at(span.start).back_over("a|line|for|some").follows("add"));
        let is_plain = !is_text || list.is_asked() || is_cued || row.len() > 2;
        match (found, edit) {
            _ if swapped.is_some() && edit == Edit::Add => {
                swapped.take().into_iter().for_each(|at: usize| rows[at].extend(row.clone()))
            }
            (Some(at), Edit::Swap) if row.len() == usize::from(has_key) => swapped = Some(at),
            (Some(at), Edit::Remove) => {
                match shape.recounted(&rows[at], &row, -1.0).filter(|_| place.is_none()) {
                    Some(count) => rows[at].extend([count]),
                    None => gone.push(at),
                }
            }
            (Some(at), Edit::Add) if place.is_none() && shape.is_more_of(&rows[at], &row) => {
                let Some(count) = shape.recounted(&rows[at], &row, 1.0) else { continue };
                rows[at].extend([count]);
            }
            (Some(at), Edit::Name | Edit::Only | Edit::Swap) => {
                let is_news = |(name, _): &(String, Value)| {
                    place.is_some() || shape.key.is_none_or(|key| key.name != *name)
                };
                rows[at].extend(row.into_iter().filter(is_news));
                if edit == Edit::Only {
                    kept.get_or_insert_default().push(at);
                }
            }
            (_, Edit::Name | Edit::Add | Edit::Only)
                if is_plain && (has_key || shape.key.is_none() && list.is_asked()) =>
            {
                if edit == Edit::Only {
                    kept.get_or_insert_default().push(rows.len());
                }
                rows.push(row);
            }
            _ => continue,
        }
        earlier = Some(edit);
        spans.push(span);
    }
    // Half a swap changes nothing.
    if swapped.is_some() {
        spans.clear();
    }
    let stays = |at: &usize| !gone.contains(at) && kept.as_ref().is_none_or(|kept| kept.contains(at));
    (rows.into_iter().enumerate().filter(|(at, _)| stays(at)).map(|(_, row)| row.into()).collect(), spans)
}

/// The "days at" of "design, 2 days at 500".
fn is_rate(mut c: Cursor) -> bool {
    unit(&mut c).is_some() && c.sees("at|@")
}

impl<'a> Shape<'a> {
    fn of(sentence: &Sentence, list: &Target<'a>) -> Self {
        let item = list.param.item();
        let first = |kind| item.fields.iter().find(|field| field.kind == kind);
        let mut values = Vec::new();
        // Of two fields of one type the second is asked for, but choices tell themselves apart.
        for field in item.fields.iter().filter(|it| it.kind == ParamType::Enum || first(it.kind) == Some(it))
        {
            let has_form = !matches!(field.kind, ParamType::String | ParamType::Number | ParamType::Boolean);
            if let [target] = &Target::of(field, Attention::Unasked)[..]
                && has_form
            {
                let is_clear = |it: &Candidate| !it.span.is_empty() && it.rank > 0;
                let places = sentence.places().filter(|_| field.kind == ParamType::Money);
                values.extend(places.filter_map(|c| price(sentence, c, target)).map(|it| (field, it)));
                values.extend(target.mentioned(sentence).into_iter().filter(is_clear).map(|it| (field, it)));
            }
        }
        values.sort_by_key(|(_, it)| it.span.start);
        let labels = Stems::of(&item.fields.iter().map(|field| &field.label).collect::<Vec<_>>());
        let names = Stems::of(&[&list.param.label, &item.label, "row item line"]);
        let key = first(ParamType::Enum).or(first(ParamType::String));
        Self { item, key, count: first(ParamType::Number), values, names, labels }
    }

    fn value_at(&self, at: usize) -> Option<&(&'a Param, Candidate)> {
        let next = self.values.partition_point(|(_, it)| it.span.start <= at);
        self.values[..next].last().filter(|(_, it)| it.span.contains(&at))
    }

    fn is_key_at(&self, at: usize) -> bool {
        self.value_at(at).is_some_and(|(field, _)| Some(*field) == self.key)
    }

    /// The parts of the turn that can each be a row. The "and" of "research and design at 80 euros" parts none.
    fn clauses(&self, sentence: &Sentence) -> Vec<Span> {
        let (mut clauses, mut start, mut has_value) = (Vec::new(), 0, false);
        for c in sentence.places() {
            let is_inside = sentence.mention_over(c.at).is_some_and(|it| it.span.start < c.at)
                || self.value_at(c.at).is_some_and(|(_, it)| it.span.start < c.at);
            let next = c.ahead(1);
            let is_more = self.value_at(next.at).is_some() && !self.is_key_at(next.at)
                || next.sees("at|@|each")
                || !has_value && c.sees(",") && next.sees_if(Token::is_cardinal) && is_rate(next.ahead(1));
            let opens_row = next.sees_if(Token::is_cardinal) || next.sees("a|an|and") || cue(&mut { next });
            let is_joint = c.sees(JOINTS) && !is_more && (has_value || opens_row || c.sees(","))
                || c.sees(STOP) && !next.sees_if(|it| it.glued)
                || has_value
                    && c.sees("for|with|to")
                    && (self.is_key_at(next.at) || self.is_key_at(next.at + 1));
            // "2 desks 8 chairs", "lamps instead of desks"
            let is_next_count = has_value
                && (c.sees_if(Token::is_cardinal) && self.is_key_at(next.at)
                    || c.sees("instead of|rather than|not|without"));
            if !is_inside && (is_joint || is_next_count) {
                clauses.push(start..c.at);
                (start, has_value) = (c.at + usize::from(is_joint), false);
            }
            has_value |= self.value_at(c.at).is_some();
        }
        clauses.push(start..sentence.len());
        clauses
    }

    fn said(&self, sentence: &Sentence, clause: Span, rows: usize) -> Option<Said> {
        let (mut row, mut place, mut text) = (Row::new(), None, None::<Span>);
        let (mut c, mut span) = (sentence.at(clause.start), None::<Span>);
        let text_field = self.item.fields.iter().find(|field| field.kind == ParamType::String);
        let (mut is_text_over, mut is_several) = (false, false);
        while c.at < clause.end {
            let start = c;
            if let Some(at) = c.attempt(|c| self.place(c, rows)) {
                place = Some(at?);
            } else if let Some((field, value)) = self.value_at(c.at) {
                c.at = value.span.end;
                is_text_over = text.is_some();
                // "2 chairs for 90 euros" may be the price of both.
                let is_total = field.kind == ParamType::Money
                    && is_several
                    && (start.follows("for") && !c.sees("each|apiece|per") || c.sees("total|in total"));
                if is_total || value.value.is_null() || row.contains_key(&field.name) {
                    continue;
                }
                row.insert(field.name.clone(), vet(field, &value.value).unwrap_or(value.value.clone()));
                c.eat("each|apiece|an hour|per hour|a day|per day|per unit");
            } else if let Some((field, count)) = self
                .count
                .filter(|it| !row.contains_key(&it.name))
                .and_then(|it| Some((it, self.number(sentence, &mut c, text.is_some())?)))
            {
                // What comes before the count is the request: "invoice Acme for 3 hours of consulting".
                if text.is_some() && is_rate(c) {
                    is_text_over = true;
                    c.at += 1;
                } else if c.at < clause.end
                    && c.sees_noun()
                    && self.value_at(c.at).is_none()
                    && place.is_none()
                {
                    (text, span, is_text_over) = (None, None, false);
                }
                is_several = count > 1.0;
                row.insert(field.name.clone(), vet(field, &count.into()).unwrap_or(count.into()));
                c.eat("x|×|more|extra");
                c.eat("of");
            } else {
                let is_word = c.sees_if(|word| {
                    word.is_content() && !self.names.has(word) && !self.labels.has(word) && !word.is(YES)
                }) && !(text.is_none() && (cue(&mut { c }) || c.sees("set|update|x")));
                is_text_over |= text.is_some()
                    && (c.sees("due|please|instead|to|should") || c.sees(FILLER) && !c.sees("-|."));
                c.at = sentence.mention_over(c.at).map_or(c.at + 1, |it| it.span.end);
                if start.sees(":") {
                    (text, span, is_text_over) = (None, None, false);
                }
                let is_inner = text.is_some() && sentence.is_mentioned(start.at);
                if text_field.is_none() || is_text_over || !(is_word || is_inner) {
                    continue;
                }
                text = Some(text.map_or(start.at, |text| text.start)..c.at);
            }
            span = Some(span.map_or(start.at, |span| span.start)..c.at);
        }
        let is_talk = turn::starts_question(sentence.at(clause.start)) && row.is_empty();
        if let Some((field, text)) = text_field.zip(text).filter(|_| !is_talk) {
            row.insert(field.name.clone(), sentence.quote(text).into());
        }
        Some(Said { row, span: span?, place })
    }

    /// Takes a count: "8", "a".
    fn number(&self, sentence: &Sentence, c: &mut Cursor, is_in_text: bool) -> Option<f64> {
        if let Some(mention) = sentence.mention_over(c.at) {
            let Entity::Number(amount) = mention.entity else { return None };
            let after = sentence.at(mention.span.end);
            let is_range = after.sees("-|or|to") && after.ahead(1).sees_if(Token::is_cardinal)
                || c.follows("-|or|to") && c.behind(1).follows_if(Token::is_cardinal);
            // The number of "Office 365 at 9 euros" is part of a name.
            let is_name = is_in_text
                && c.follows_if(|word| word.is_content() && !self.labels.has(word))
                && !c.follows("x")
                && !after.sees_noun();
            return (!amount.is_money && !is_range && !is_name).then(|| (c.at = after.at, amount.value).1);
        }
        let mut after = *c;
        let count = [1.0, 1.0, 1.0, 2.0, 2.0].get(after.pick("a|an|another|a couple of|a pair of")?)?;
        let is_thing = self.is_key_at(after.at)
            || after.sees_if(|it| it.is_content() && !self.names.has(it) && !it.is("few|new"));
        let is_request = self.key.is_some_and(|key| key.kind == ParamType::String)
            && !(c.at == 0 || c.follows("add|and|,|:|for|plus"));
        let is_counted = self.key.is_some_and(|key| key.kind == ParamType::String)
            || self.is_key_at(after.at)
            || self.is_key_at(after.at + 1);
        (is_thing && is_counted && !is_request).then(|| (*c = after, *count).1)
    }

    /// Takes "the second line" or "line 2". It has no place if there is no such row.
    fn place(&self, c: &mut Cursor, rows: usize) -> Option<Option<usize>> {
        let is_name = |word: &Token| self.names.has(word) || word.is("one");
        let number = if c.sees_if(|word| self.names.has(word)) {
            c.at += 1;
            c.cardinal(1..=99).filter(|_| !c.sees_noun() || c.sees_if(|it| self.labels.has(it)))?
        } else {
            let number = if c.eat("last") { rows as i32 } else { c.ordinal(1..=99)? };
            c.sees_if(is_name).then(|| c.at += 1).map(|()| number)?
        };
        (rows > 0).then(|| (number as usize).checked_sub(1).filter(|at| *at < rows))
    }

    /// The one row that is of the same thing as `said`.
    fn find(&self, rows: &[Row], said: &Row) -> Option<usize> {
        let key = self.key?;
        let wanted = said.get(&key.name)?;
        let words = |value: &Value| Name::read(value.as_str().unwrap_or_default());
        let is_it = |value: &Value| match key.kind {
            ParamType::Enum => value == wanted,
            _ => {
                let own = words(value).stems;
                words(wanted).tokens.iter().all(|word| word.kind == Kind::Function || own.has(word))
            }
        };
        let mut alike = (0..rows.len()).filter(|at| rows[*at].get(&key.name).is_some_and(is_it));
        alike.next().filter(|_| alike.next().is_none())
    }

    /// Whether `said` differs from `held` in nothing but its count. At another price it is another row.
    fn is_more_of(&self, held: &Row, said: &Row) -> bool {
        let is_free = |name: &String| self.key.iter().chain(&self.count).any(|field| field.name == *name);
        said.iter().all(|(name, value)| is_free(name) || held.get(name) == Some(value))
    }

    /// The count of `held` with that of `said` added or taken away, if any are left.
    fn recounted(&self, held: &Row, said: &Row, sign: f64) -> Option<(String, Value)> {
        let name = &self.count?.name;
        let count = held.get(name)?.as_f64()? + sign * said.get(name)?.as_f64()?;
        (count > 0.0).then(|| (name.clone(), count.into()))
    }
}
