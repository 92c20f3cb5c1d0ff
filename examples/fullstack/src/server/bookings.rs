//! Bookings in SQLite. Its constraints, not our checks, decide a race.

use std::sync::{Mutex, PoisonError};

use booking::Demo;
use leptos_avatar_actions::{ActionParams, Args, DateTime, Value};
use rusqlite::{Connection, OptionalExtension, Result, Row};

/// Stored in `user_version`. A change to the table needs the next number and a migration.
const FORMAT: u32 = 1;
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS bookings (
        visitor TEXT NOT NULL,
        idempotency_key TEXT NOT NULL,
        slot TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        email TEXT NOT NULL,
        team_size TEXT,
        PRIMARY KEY (visitor, idempotency_key)
    ) STRICT";

pub struct Bookings(Mutex<Connection>);

#[derive(Debug, PartialEq, Eq)]
pub enum Booked {
    Now,
    /// This very request has come before.
    Before,
    SlotIsTaken,
    KeyIsUsed,
}

impl Bookings {
    pub fn open(path: &str) -> Result<Self, String> {
        let at_path = |error| format!("{path}: {error}");
        let database = Connection::open(path).map_err(at_path)?;
        let format: u32 =
            database.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(at_path)?;
        if format > FORMAT {
            return Err(format!("{path} is in format {format}, from a later release"));
        }
        database.execute_batch(&format!("{SCHEMA}; PRAGMA user_version = {FORMAT}")).map_err(at_path)?;
        Ok(Self(Mutex::new(database)))
    }

    pub fn without_taken(&self, slots: Vec<DateTime>) -> Result<Vec<DateTime>> {
        let database = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut find = database.prepare("SELECT 1 FROM bookings WHERE slot = ?")?;
        let unless_taken =
            |slot: DateTime| find.exists([slot.to_string()]).map(|is_taken| (!is_taken).then_some(slot));
        slots.into_iter().map(unless_taken).filter_map(Result::transpose).collect()
    }

    /// What this visitor has booked, earliest first.
    pub fn of(&self, visitor: &str) -> Result<Vec<Demo>> {
        let database = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut rows = database
            .prepare("SELECT slot, name, email, team_size FROM bookings WHERE visitor = ? ORDER BY slot")?;
        let demo = |row: &Row| {
            let (slot, name, email, team_size): (String, String, String, Option<String>) = row.try_into()?;
            let args = Args::new().with(Demo::SLOT, slot).with(Demo::NAME, name).with(Demo::EMAIL, email);
            Ok(Demo::from_args(
                &team_size.into_iter().fold(args, |args, size| args.with(Demo::TEAM_SIZE, size)),
            ))
        };
        rows.query_map([visitor], demo)?.filter_map(Result::transpose).collect()
    }

    /// Another visitor's slot stays, and one that is already free needs nothing.
    pub fn cancel(&self, visitor: &str, slot: DateTime) -> Result<()> {
        let database = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        database
            .execute("DELETE FROM bookings WHERE visitor = ? AND slot = ?", (visitor, slot.to_string()))
            .map(drop)
    }

    pub fn book(&self, visitor: &str, key: &str, demo: &Demo) -> Result<Booked> {
        let database = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let team_size = Value::from(demo.team_size);
        let row =
            (visitor, key, demo.slot.to_string(), &demo.name, demo.email.to_string(), team_size.as_str());
        if database
            .execute("INSERT INTO bookings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", row.clone())?
            == 1
        {
            return Ok(Booked::Now);
        }
        let compare = "SELECT (slot, name, email, team_size) IS (?3, ?4, ?5, ?6) FROM bookings
                       WHERE visitor = ?1 AND idempotency_key = ?2";
        Ok(match database.query_row(compare, row, |same| same.get(0)).optional()? {
            Some(true) => Booked::Before,
            Some(false) => Booked::KeyIsUsed,
            None => Booked::SlotIsTaken,
        })
    }
}
