//! One pass over a turn, which finds the things that need no param to be recognised.

use std::ops::{Deref, Range};

use jiff::civil;

use super::{
    clock::{self, Clock, Part},
    contact,
    currency::currency,
    cursor::{Cursor, Tokens},
    day::{self, DayContext},
    number::{self, Amount},
    token::{Kind, Token, tokenize},
    words::{CHANGE, listed},
};
use crate::{Args, Date, Email, Phone, Time, declaration::Declaration, reader::Situation};

const ZONES: &str =
    "z|utc|gmt|est|edt|cst|cdt|mst|mdt|pst|pdt|et|pt|cet|cest|bst|ist|eastern|pacific|central time";

/// Words that say nothing more beside a value.
const IDLE: &str = "time|date|day|morning|afternoon|evening|night|late|later|early|earlier|right|guess|suppose|\
    reckon|ideally";

/// Positions in a sentence's tokens.
pub type Span = Range<usize>;

pub enum Entity {
    Email(Email),
    Phone(Phone),
    Day(civil::Date),
    Clock(Clock),
    /// "in two hours"
    Moment(civil::DateTime),
    Number(Amount),
    /// Letters and digits: "A-1042".
    Code,
    /// Words that come close to a value, but are not exactly one.
    Vague(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A range, a bound, or a count from something that the grammar cannot follow.
    Inexact,
    NoSuchDay,
    /// "every month"
    Repeats,
    /// "2pm EST". We have no zones to convert with.
    Zone,
    /// "ada@gmail"
    Email,
}

pub struct Mention {
    pub span: Span,
    pub entity: Entity,
}

/// The day and the time that the talk is already about. With July 5 in hand, "the 6th" is in July.
#[derive(Clone, Copy, Default)]
pub struct Anchor {
    pub day: Option<civil::Date>,
    pub time: Option<civil::Time>,
    /// A part of the day that still lacks its hour, for the "7" after "tomorrow evening".
    pub part: Option<Part>,
    /// "Next week" still lacks its day.
    pub is_next_week: bool,
    /// The day is known and its hour is asked for, so "the 11" is an hour.
    pub lacks_hour: bool,
}

impl Anchor {
    /// The first day and the first time among `args`.
    pub fn of(action: &Declaration, args: &Args) -> Self {
        let mut anchor = Self::default();
        for param in &action.params {
            let text = args.text(&param.name).unwrap_or_default();
            let (day, time) = text.split_once('T').unwrap_or((text, text));
            anchor.day = anchor.day.or(day.parse::<Date>().ok().map(Into::into));
            anchor.time = anchor.time.or(time.parse::<Time>().ok().map(Into::into));
        }
        anchor
    }
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Tokens,
    /// In order, and never overlapping.
    pub mentions: Vec<Mention>,
    pub situation: Situation<'a>,
    pub now: civil::DateTime,
    pub anchor: Anchor,
    pub days: DayContext,
    /// The part of the day, if the turn speaks of just one.
    pub day_part: Option<Part>,
    /// The turn holds nothing but mentions and function words.
    pub is_terse: bool,
    /// The turn holds a verb such as "change" or "move".
    pub asks_for_change: bool,
}

impl Deref for Sentence<'_> {
    type Target = Tokens;

    fn deref(&self) -> &Tokens {
        &self.tokens
    }
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, situation: Situation<'a>) -> Self {
        Self::near(text, situation, Anchor::default())
    }

    pub fn near(text: &'a str, situation: Situation<'a>, anchor: Anchor) -> Self {
        let tokens = tokenize(text);
        let now = civil::DateTime::from(situation.now);
        let days = DayContext {
            today: now.date(),
            near: anchor.day,
            latest: anchor.day,
            is_next_week: anchor.is_next_week,
            month_first: writes_month_first(situation.locale),
            is_past: false,
        };
        let asks_for_change = tokens.iter().any(|token| token.is(CHANGE));
        let mut mentions = mentions(&tokens, text, days, situation);
        let is_terse = tokens.places().all(|c| {
            mention_over(&mentions, c.at).is_some()
                || !c.sees_if(Token::is_content)
                || c.sees_any(&[CHANGE, IDLE])
        });
        blur_ranges(&mut mentions, &tokens, asks_for_change);
        let day_part = only_day_part(&tokens).or(anchor.part);
        Self { text, tokens, mentions, situation, now, anchor, days, day_part, is_terse, asks_for_change }
    }

    /// Whether each of its words can be compared with each of an app's, as finding a typing slip takes.
    pub fn is_short(&self) -> bool {
        self.len() <= 40
    }

    /// The day that is mentioned here, for a param whose days have been and gone.
    pub fn past_day(&self, span: &Span) -> Option<civil::Date> {
        day::day(&mut self.at(span.start), DayContext { is_past: true, ..self.days })?
    }

    /// The mention that holds this token.
    pub fn mention_over(&self, at: usize) -> Option<&Mention> {
        mention_over(&self.mentions, at)
    }

    pub fn is_mentioned(&self, at: usize) -> bool {
        self.mention_over(at).is_some()
    }

    pub fn mentions_any(&self, test: fn(&Entity) -> bool) -> bool {
        self.mentions.iter().any(|mention| test(&mention.entity))
    }

    pub fn slice(&self, span: Span) -> &[Token] {
        self.tokens.get(span).unwrap_or_default()
    }

    /// These tokens as the user wrote them.
    pub fn quote(&self, span: Span) -> &'a str {
        let tokens = self.slice(span);
        let bytes = tokens.first().zip(tokens.last()).map(|(first, last)| first.bytes.start..last.bytes.end);
        bytes.and_then(|bytes| self.text.get(bytes)).unwrap_or_default()
    }
}

fn mentions(tokens: &Tokens, text: &str, mut days: DayContext, situation: Situation) -> Vec<Mention> {
    let (mut c, mut mentions) = (tokens.at(0), Vec::new());
    while !c.is_done() {
        let start = c.at;
        let entity = entity(&mut c, text, days, situation);
        c.at = c.at.max(start + 1);
        if let Some(Entity::Day(day)) = entity {
            days.latest = Some(day);
            if (start..c.at).any(|at| day::month(&mut tokens.at(at)).is_some()) {
                days.near = Some(day);
            }
        }
        mentions.extend(entity.map(|entity| Mention { span: start..c.at, entity }));
    }
    mentions
}

fn mention_over(mentions: &[Mention], at: usize) -> Option<&Mention> {
    mentions.get(mentions.partition_point(|it| it.span.end <= at)).filter(|it| it.span.start <= at)
}

/// The grammar's rules, in the order in which they are tried.
fn entity(c: &mut Cursor, text: &str, days: DayContext, situation: Situation) -> Option<Entity> {
    let (now, locale) = (situation.now.into(), situation.locale);
    None.or_else(|| c.attempt(|c| contact::typed_email(c, text)).map(Entity::Email))
        .or_else(|| c.attempt(contact::dictated_email).map(Entity::Email))
        .or_else(|| c.attempt(broken_email).map(|()| Entity::Vague(Doubt::Email)))
        .or_else(|| c.attempt(|c| repetition(c, days)).map(|()| Entity::Vague(Doubt::Repeats)))
        .or_else(|| day::day(c, days).map(|day| day.map_or(Entity::Vague(Doubt::NoSuchDay), Entity::Day)))
        .or_else(|| c.attempt(|c| clock::moment(c, now)).map(Entity::Moment))
        .or_else(|| c.attempt(|c| phone_unless_number(c, locale)).map(Entity::Phone))
        .or_else(|| c.attempt(|c| clock::clock(c, false)).map(Entity::Clock))
        .or_else(|| c.attempt(month_and_year).map(|()| Entity::Vague(Doubt::Inexact)))
        .or_else(|| c.attempt(|c| whole_amount(c, locale)).map(Entity::Number))
        .or_else(|| c.attempt(code).map(|()| Entity::Code))
}

/// "4155550132" may be either, so it stays a number until a param wants a phone.
fn phone_unless_number(c: &mut Cursor, locale: &str) -> Option<Phone> {
    let mut as_number = *c;
    let phone = contact::phone(c, 7)?;
    let is_number = number::amount(&mut as_number, locale).is_some() && as_number.at >= c.at;
    (!is_number && !c.sees_if(|next| next.glued && next.is_word())).then_some(phone)
}

/// Words that are joined by an "@", but are no address.
fn broken_email(c: &mut Cursor) -> Option<()> {
    c.take(|first| first.is_word() && !first.glued)?;
    let length = (0..16)
        .take_while(|&at| c.ahead(at).sees_if(|token| token.glued && !token.is(":|,|;|(|<|\"")))
        .count();
    let has_sign =
        (0..length).any(|at| c.ahead(at).sees("@") && c.ahead(at + 1).peek().is_none_or(Token::is_word));
    has_sign.then(|| c.at += length)
}

/// "every other week", "each Monday", "monthly"
fn repetition(c: &mut Cursor, days: DayContext) -> Option<()> {
    if c.eat("daily|weekly|fortnightly|monthly|quarterly|yearly|annually") {
        return (!c.sees_noun()).then_some(());
    }
    // "50 euros a month"
    let follows_money = c.at > 0 && currency(&mut c.behind(1)).is_some();
    if follows_money && c.eat("a week|a month|a year|per week|per month|per year") {
        return (!c.sees("from|on|today|ago|later")).then_some(());
    }
    c.need("every|each|once a|twice a")?;
    let _count = c.eat("other") || c.cardinal(2..=99).is_some();
    let is_period = c.eat("day|days|weekday|week|weeks|weekend|fortnight|month|months|quarter|year|years");
    (is_period || day::day(c, days).is_some()).then_some(())
}

fn month_and_year(c: &mut Cursor) -> Option<()> {
    day::month(c)?;
    c.eat(",|of");
    c.cardinal(1900..=2199).map(drop)
}

/// An amount that is not just the start of something longer, such as "10.0.0.1" or "4B7".
fn whole_amount(c: &mut Cursor, locale: &str) -> Option<Amount> {
    let amount = number::amount(c, locale)?;
    let has_tail = c.sees_if(|next| {
        next.glued
            && (next.is_word() || next.is("½|¼|¾"))
            && (next.word.chars().nth(1).is_none()
                || c.ahead(1).sees_if(|after| after.glued && after.is_cardinal()))
    });
    let goes_on = c.previous()?.kind == Kind::Digits && { *c }.joined_digits(":|.|/|,|^").is_some();
    (!has_tail && !goes_on).then_some(amount)
}

/// "A-1042", "Q3", "#44"
fn code(c: &mut Cursor) -> Option<()> {
    let first = c.take(|token| token.kind != Kind::Mark || token.word == "#")?;
    let start = c.at;
    let mut has_digits = first.kind == Kind::Digits;
    // The "T" of "2026-06-04T14:00" starts no code, and "at5pm" is two words.
    if first.glued && first.word == "t"
        || first.kind == Kind::Function && first.word.len() > 1 && !first.capital
    {
        return None;
    }
    for _ in 0..16 {
        let joints = if c.follows_if(|last| last.kind == Kind::Digits) { "-|_|/|.|:|,|^" } else { "-|_|/" };
        let mut next = c.ahead(c.sees_if(|mark| mark.glued && mark.is(joints)).into());
        let Some(piece) = next.take(|piece| piece.glued && piece.kind != Kind::Mark) else { break };
        has_digits |= piece.kind == Kind::Digits;
        *c = next;
    }
    (has_digits && c.at > start).then_some(())
}

/// Makes vague each day or time that the words beside it could change: "after 3pm", "May 4-7", "3 to 5pm".
fn blur_ranges(mentions: &mut [Mention], tokens: &Tokens, asks_for_change: bool) {
    const INEXACT: Entity = Entity::Vague(Doubt::Inexact);
    let is_when = |mention: &Mention| matches!(mention.entity, Entity::Day(_) | Entity::Clock(_));
    let is_lone_number = |mention: &Mention| {
        matches!(mention.entity, Entity::Number(Amount { value, is_money: false, .. }) if value <= 31.0)
            && !tokens.at(mention.span.end).sees_noun()
    };
    for at in 0..mentions.len() {
        let Some([mention, later @ ..]) = mentions.get_mut(at..) else { break };
        let before = tokens.at(mention.span.start).back_over("the|my|our");
        if let Some(next) = later.first_mut() {
            let mut link = tokens.at(mention.span.end);
            let is_linked = link.eat("-|~|through|thru|till|until|or")
                || !asks_for_change && link.eat("to")
                || before.follows("between") && link.eat("and");
            let is_spaced_dash = link.follows("-") && link.follows_if(|dash| !dash.glued);
            let is_half_said = is_when(mention) && is_lone_number(next) && !is_spaced_dash
                || is_lone_number(mention) && is_when(next);
            let is_either = link.follows("or") && is_lone_number(mention) && is_lone_number(next);
            if is_linked && link.at == next.span.start && (is_half_said || is_either) {
                (mention.entity, next.entity) = (INEXACT, INEXACT);
            }
        }
        let mut after = tokens.at(mention.span.end);
        let is_bound = before
            .follows("before|after|since|week of|prior to|later than|earlier than|second to|next to")
            && !before.follows("no later than");
        // "Three business days from Thursday", but not a stay "for three days from Thursday".
        let is_counted_from = before.follows("days from|weeks from") && !before.behind(3).follows("for");
        if matches!(mention.entity, Entity::Clock(_)) && after.eat(ZONES) {
            (mention.entity, mention.span.end) = (Entity::Vague(Doubt::Zone), after.at);
        } else if is_when(mention) && (is_bound || is_counted_from)
            || before.follows("few|several|couple|couple of")
        {
            mention.entity = INEXACT;
        }
    }
}

fn only_day_part(tokens: &Tokens) -> Option<Part> {
    let part = |mut c: Cursor| if c.sees("tonight") { Some(Part::Night) } else { clock::day_part(&mut c) };
    let mut parts = tokens.places().filter_map(part);
    let by_meal = || tokens.places().find_map(|mut c| c.pick("breakfast|dinner|supper"));
    let Some(first) = parts.next() else {
        return by_meal().map(|meal| if meal == 0 { Part::Morning } else { Part::Afternoon });
    };
    parts.all(|part| part == first).then_some(first)
}

/// Whether 3/4 is March 4 in this locale. Plain "en" is American, as in browsers.
fn writes_month_first(locale: &str) -> bool {
    let locale = locale.to_ascii_lowercase();
    let mut subtags = locale.split(['-', '_']);
    let language = subtags.next().unwrap_or_default();
    match subtags.take_while(|subtag| subtag.len() > 1).find(|subtag| subtag.len() < 4) {
        Some(region) => listed("us|ph|ca|cn|jp|kr|tw", region) && language != "fr",
        None => language.is_empty() || listed("en|zh|ja|ko", language),
    }
}
