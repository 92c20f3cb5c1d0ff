//! The grammar of times of day. A lone number, as in "at 2", is left for the param that wants it.

use jiff::{
    SignedDuration,
    civil::{DateTime, Time},
};

use super::{
    cursor::Cursor,
    number,
    token::{Kind, Token},
};

const MINUTES_A_DAY: i32 = 24 * 60;

/// What says which half of the day an hour is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Am,
    Morning,
    Afternoon,
    Evening,
    Night,
}

impl Part {
    pub fn holds(self, time: Time) -> bool {
        match self {
            Self::Am | Self::Morning => time.hour() < 12,
            Self::Afternoon => (12..17).contains(&time.hour()),
            Self::Evening | Self::Night => time.hour() >= 17,
        }
    }
}

/// A time as it was said.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    hour: i32,
    /// Past the hour, or before it if negative.
    minutes: i32,
    seconds: i32,
    part: Option<Part>,
    /// Written as "06:30", which is on the 24-hour clock.
    padded: bool,
}

impl Clock {
    pub fn at_hour(hour: i32) -> Self {
        Self { hour, ..Self::default() }
    }

    /// The time, given the part of the day that the rest of the sentence speaks of, and a time named before.
    pub fn resolve(self, context: Option<Part>, near: Option<Time>) -> Time {
        // After "7 pm", "make it 8" is in the evening too.
        let is_late = near.is_some_and(|near| (self.hour + 12 - i32::from(near.hour())).abs() <= 2);
        let hour = match (self.hour, self.part.or(context)) {
            (hour @ (0 | 13..), _) => hour,
            (12, Some(Part::Morning)) if self.minutes < 0 => 12,
            (12, Some(Part::Afternoon) | None) => 12,
            (12, _) => 0,
            (hour, Some(Part::Am | Part::Morning)) | (hour @ ..=4, Some(Part::Night)) => hour,
            (hour, None) if self.padded || hour >= 7 && !is_late => hour,
            (hour, _) => hour + 12,
        };
        let seconds = (hour * 60 + self.minutes) * 60 + self.seconds;
        Time::midnight().wrapping_add(SignedDuration::from_secs(seconds.into()))
    }
}

/// "2:30 pm", "quarter to 4 in the afternoon", "evening 7", "noon". If a time `is_expected`, also "6.45" and "1830".
pub fn clock(c: &mut Cursor, is_expected: bool) -> Option<Clock> {
    let part_before = c.attempt(|c| {
        let is_pointed_at = c.follows("the");
        let part = day_part(c).filter(|_| !(is_pointed_at && c.sees("one")))?;
        c.skip("at|around|about|by");
        Some(part)
    });
    let is_announced = is_expected || part_before.is_some() || c.follows("at|@");
    let offset = c.attempt(offset);
    let (mut clock, is_clear) = c.attempt(named_hour).or_else(|| face(c, is_announced))?;
    let has_suffix = c.eat("oclock|ish|- ish") || clock.hour > 12 && c.eat("h");
    let meridiem = meridiem(c);
    // In "for 2 in the evening 7" the evening belongs to the 7.
    let part_after = c.attempt(|c| {
        let part = day_part(c).filter(|_| !c.follows("night") || c.follows("at night|the night"))?;
        (is_clear || !starts_hour(*c)).then_some(part)
    });
    clock.part = clock.part.or(meridiem).or(part_after).or(part_before);
    clock.minutes += offset.unwrap_or(0);
    if clock.hour > 12 && meridiem == Some(Part::Am) {
        return None;
    }
    let is_marked = is_clear || has_suffix || meridiem.or(part_after).is_some();
    (is_marked || (offset.is_some() || part_before.is_some()) && !c.sees_noun()).then_some(clock)
}

fn starts_hour(mut c: Cursor) -> bool {
    c.skip("at|around");
    c.cardinal(1..=12).is_some() && !c.sees_noun()
}

/// "noon", "12 midnight"
fn named_hour(c: &mut Cursor) -> Option<(Clock, bool)> {
    c.cardinal(12..=12);
    let is_noon = c.eat("noon|noonish|midday|mid day|mid - day");
    (is_noon || c.eat("midnight|mid night|mid - night")).then_some(())?;
    let part = Some(if is_noon { Part::Afternoon } else { Part::Night });
    Some((Clock { part, ..Clock::at_hour(12) }, true))
}

/// The hour with any minutes, and whether they can only be a time: "2:30", "two thirty", "230", "2".
fn face(c: &mut Cursor, is_announced: bool) -> Option<(Clock, bool)> {
    // "Zero six thirty"
    let has_minutes = c.ahead(2).sees_if(Token::is_cardinal) && c.ahead(1).cardinal(1..=9).is_some();
    let is_padded =
        has_minutes && c.eat("zero") || c.follows("oh|zero") && { *c }.cardinal(100..=959).is_some();
    let first = c.peek()?;
    let number = c.cardinal(0..=2400)?;
    let mut clock = Clock { padded: is_padded || first.word.starts_with('0'), ..Clock::at_hour(number) };
    let two_digits = |c: &mut Cursor, marks| {
        c.attempt(|c| {
            c.joined_digits(marks).filter(|digits| digits.word.len() == 2)?.number.filter(|&n| n < 60)
        })
    };
    let mut is_clear = false;
    if number > 24 || first.kind == Kind::Digits && first.word.len() > 2 {
        (clock.hour, clock.minutes) = (number / 100, number % 100);
        is_clear = first.word.len() > 3 && !c.behind(1).follows("for|in|of") && c.eat("hours|hrs");
    } else if let Some(minutes) = two_digits(c, ":|;|h") {
        (clock.minutes, clock.seconds) = (minutes as i32, two_digits(c, ":").unwrap_or(0) as i32);
        is_clear = true;
    } else if let Some(minutes) = two_digits(c, ".") {
        clock.minutes = minutes as i32;
    } else if let Some(minutes) = c.attempt(|c| spoken_minutes(c, first.kind)) {
        clock.minutes = minutes;
        is_clear = first.kind == Kind::Spelled && !c.sees_noun();
    } else {
        return (!c.digits_go_on()).then_some((clock, false));
    }
    let is_real =
        (1..24).contains(&clock.hour) || clock.hour == 0 && number == 0 || clock.padded && clock.hour < 24;
    (is_real && clock.minutes < 60).then_some((clock, is_clear || is_announced && !c.sees_noun()))
}

/// The end of "two thirty", "two-thirty" or "two oh five".
fn spoken_minutes(c: &mut Cursor, hour: Kind) -> Option<i32> {
    if c.eat("oh|o|zero") {
        return c.cardinal(1..=9);
    }
    let is_spelled = hour == Kind::Spelled;
    if is_spelled {
        c.eat("-");
    }
    // "For 2 11 am" is not eleven minutes past two.
    let may_be_an_hour = c.behind(1).follows("for|of") || !c.ahead(1).sees("am|pm");
    let minutes = c.cardinal(if is_spelled { 1..=59 } else { 10..=59 })?;
    ((minutes > 12 || is_spelled && minutes == 10 || !may_be_an_hour) && !c.digits_go_on()).then_some(minutes)
}

/// "quarter to" as -15, "20 past" as 20.
fn offset(c: &mut Cursor) -> Option<i32> {
    let starts_range = c.follows("from|between");
    let is_spelled = c.peek()?.kind == Kind::Spelled;
    let named = c.pick("quarter|a quarter|half|a half|three quarters").map(|at| 15 + at as i32 / 2 * 15);
    let minutes = named.or_else(|| c.cardinal(1..=59))?;
    let is_minutes = named.is_some() || c.eat("minutes|minute|mins|min");
    if c.eat("past") || (is_minutes || minutes % 5 == 0) && c.eat("after") || c.follows("half") {
        return Some(minutes);
    }
    // "5 to 6" is more likely a range, and "five to six" a time.
    let may_count_down = is_minutes || !starts_range && minutes % 5 == 0 && (is_spelled || minutes > 12);
    (may_count_down && c.eat("to|till|til|before")
        || (c.follows("quarter") || may_count_down && is_spelled) && c.eat("of"))
    .then_some(-minutes)
}

fn meridiem(c: &mut Cursor) -> Option<Part> {
    let is_glued = c.peek()?.glued;
    let at = c.pick(if is_glued { "am|pm|a|p" } else { "am|pm|a m|p m|in the am|in the pm" })?;
    Some(if at % 2 == 0 { Part::Am } else { Part::Afternoon })
}

/// "in the morning", "evening", "at night"
pub fn day_part(c: &mut Cursor) -> Option<Part> {
    const PARTS: [Part; 4] = [Part::Morning, Part::Afternoon, Part::Evening, Part::Night];
    c.attempt(|c| {
        // "Good morning" is a greeting, and "one night" a length.
        let is_idiom = c.follows("good|a|per|one|1");
        let has_lead = c.eat("in the|in|at|of the");
        c.eat("early|late");
        if has_lead && c.eat("eve") {
            return Some(Part::Evening);
        }
        PARTS.get(c.pick("morning|afternoon|evening|night")?).copied().filter(|_| has_lead || !is_idiom)
    })
}

/// "in 20 minutes", "half an hour from now", "two hours ago"
pub fn moment(c: &mut Cursor, now: DateTime) -> Option<DateTime> {
    let is_ahead = c.eat("in|after|in about|in around");
    let mut seconds = c.attempt(part_of_a_wait)?;
    let mut has_hour = !c.follows("day|days");
    for _ in 0..3 {
        let more = c.attempt(|c| {
            c.skip(",|and");
            part_of_a_wait(c)
        });
        has_hour |= more.is_some();
        seconds += more.unwrap_or(0);
    }
    let sign = if c.eat("ago") { -1 } else { (c.eat("from now|later") || is_ahead).then_some(1)? };
    now.checked_add(SignedDuration::from_secs((sign * seconds).into())).ok().filter(|_| has_hour)
}

/// "2 days", "half an hour" or "10 seconds", in seconds.
fn part_of_a_wait(c: &mut Cursor) -> Option<i32> {
    c.attempt(length).map(|minutes| minutes * 60).or_else(|| {
        let count = c.cardinal(1..=999)?;
        Some(count * if c.pick("day|days|second|seconds|sec|secs")? < 2 { MINUTES_A_DAY * 60 } else { 1 })
    })
}

/// "an hour and a half" as 90.
pub fn length(c: &mut Cursor) -> Option<i32> {
    const MINUTES: &str = "minute|minutes|min|mins";
    let count = |c: &mut Cursor| {
        let said = c.attempt(|c| number::amount(c, "en")).map(|amount| amount.value);
        // "Half an hour", "a quarter of an hour"
        c.attempt(|c| c.need("an|of an").filter(|()| said.is_some_and(|count| count < 1.0)));
        let said = said.filter(|count| (0.0..1e4).contains(count));
        said.or_else(|| c.pick("a|an|a couple of|a couple").map(|at| if at < 2 { 1.0 } else { 2.0 }))
    };
    let first = count(c)?;
    if !c.eat("hour|hours|hr|hrs|h") {
        return c.eat(MINUTES).then_some(first as i32);
    }
    let more = c.attempt(|c| {
        c.eat("and");
        let part = count(c)?;
        if c.eat(MINUTES) { Some(part) } else { (part < 1.0).then_some(part * 60.0) }
    });
    Some((first * 60.0 + more.unwrap_or(0.0)) as i32)
}
