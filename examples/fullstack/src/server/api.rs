//! The app's own API. Handlers run in the browser, so it trusts nothing about a request.

use std::{collections::HashMap, sync::Arc};

use avatar_actions_server::{Receipt, ReceiptKey, TokenKey};
use axum::{
    Extension, Json, Router,
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{HeaderMap, StatusCode, header::CONTENT_DISPOSITION},
    response::{IntoResponse, Response},
    routing::{delete, get, post},
};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use booking::{Demo, slots_of};
use jiff::{Timestamp, civil};
use leptos_avatar_actions::{Date, DateTime};
use serde::Serialize;
use serde_json::json;
use uuid::Uuid;

use super::{
    AVATAR,
    bookings::{Booked, Bookings},
};
use crate::{calendar::ZONE, sales::Filters};

const VISITOR: &str = "visitor";
const BODY_BYTES: usize = 20 * 1024;
const KEY_BYTES: usize = 128;

type Refusal = (StatusCode, &'static str);

pub fn router(bookings: Arc<Bookings>, key: TokenKey, receipts: ReceiptKey) -> Router {
    Router::new()
        .route("/avatar-token", post(async move |jar| token(jar, &key)))
        .route("/slots/{day}", get(open_slots))
        .route("/bookings", get(own_bookings).post(book))
        .route("/bookings/{slot}", delete(cancel))
        .route("/sales/{format}", get(export))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(Extension(receipts))
        .with_state(bookings)
}

/// A cookie stands in for the login that a real app would have.
fn visitor(jar: &CookieJar) -> Option<Uuid> {
    jar.get(VISITOR)?.value().parse().ok()
}

fn known_visitor(jar: &CookieJar) -> Result<String, Refusal> {
    Ok(visitor(jar).ok_or((StatusCode::UNAUTHORIZED, "there is no visitor cookie"))?.to_string())
}

fn token(jar: CookieJar, key: &TokenKey) -> (CookieJar, String) {
    let visitor = visitor(&jar).unwrap_or_else(Uuid::new_v4).to_string();
    let token = key.mint(&visitor, AVATAR);
    (jar.add(Cookie::build((VISITOR, visitor)).path("/").http_only(true).same_site(SameSite::Strict)), token)
}

fn fault(error: impl std::fmt::Display) -> Refusal {
    tracing::error!("{error}");
    (StatusCode::INTERNAL_SERVER_ERROR, "the server had a fault")
}

fn require(holds: bool, status: StatusCode, otherwise: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err((status, otherwise)) }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// The receipt for `action`, if this visitor has agreed to the details that `args` makes of `slot` in their own time.
fn agreement<T: Serialize>(
    (receipts, headers, visitor): (&ReceiptKey, &HeaderMap, &str),
    action: &str,
    slot: DateTime,
    args: impl FnOnce(DateTime) -> T,
) -> Result<Receipt, Refusal> {
    let zone = header(headers, "Time-Zone");
    let local = civil::DateTime::from(slot).in_tz(ZONE).and_then(|slot| slot.in_tz(zone)).ok();
    let receipt = local.and_then(|local| {
        receipts.verify(header(headers, "Receipt"), action, &args(local.datetime().into())).ok()
    });
    receipt
        .filter(|receipt| receipt.principal == visitor && receipt.zone == zone)
        .ok_or((StatusCode::FORBIDDEN, "no receipt shows that the visitor has agreed to this"))
}

async fn open_slots(
    State(bookings): State<Arc<Bookings>>,
    Path(day): Path<Date>,
) -> Result<Json<Vec<DateTime>>, Refusal> {
    let open = tokio::task::spawn_blocking(move || bookings.without_taken(slots_of(day)));
    Ok(Json(open.await.map_err(fault)?.map_err(fault)?))
}

async fn book(
    State(bookings): State<Arc<Bookings>>,
    Extension(receipts): Extension<ReceiptKey>,
    jar: CookieJar,
    headers: HeaderMap,
    Json(demo): Json<Demo>,
) -> Result<StatusCode, Refusal> {
    let visitor = known_visitor(&jar)?;
    let key = header(&headers, "Idempotency-Key").to_owned();
    require(
        (1..=KEY_BYTES).contains(&key.len()),
        StatusCode::BAD_REQUEST,
        "an Idempotency-Key has 1 to 128 bytes",
    )?;
    let now = DateTime::from(Timestamp::now().in_tz(ZONE).map_err(fault)?.datetime());
    let is_slot = demo.slot > now && slots_of(demo.slot.date()).contains(&demo.slot);
    require(is_slot, StatusCode::UNPROCESSABLE_ENTITY, "no demo can start then")?;
    require(!demo.name.trim().is_empty(), StatusCode::UNPROCESSABLE_ENTITY, "the name is empty")?;
    let receipt = agreement((&receipts, &headers, &visitor), "book_demo", demo.slot, |slot| Demo {
        slot,
        ..demo.clone()
    })?;
    // So one yes makes one booking, however often its receipt is shown.
    require(
        receipt.call_id == key,
        StatusCode::FORBIDDEN,
        "the Idempotency-Key must be the receipt's call id",
    )?;

    let booked = tokio::task::spawn_blocking(move || bookings.book(&visitor, &key, &demo));
    match booked.await.map_err(fault)?.map_err(fault)? {
        Booked::Now => Ok(StatusCode::CREATED),
        Booked::Before => Ok(StatusCode::OK),
        Booked::SlotIsTaken => Err((StatusCode::CONFLICT, "that slot is taken")),
        Booked::KeyIsUsed => {
            Err((StatusCode::UNPROCESSABLE_ENTITY, "that Idempotency-Key is for another booking"))
        }
    }
}

async fn own_bookings(
    State(bookings): State<Arc<Bookings>>,
    jar: CookieJar,
) -> Result<Json<Vec<Demo>>, Refusal> {
    let Ok(visitor) = known_visitor(&jar) else { return Ok(Json(Vec::new())) };
    let own = tokio::task::spawn_blocking(move || bookings.of(&visitor));
    Ok(Json(own.await.map_err(fault)?.map_err(fault)?))
}

async fn cancel(
    State(bookings): State<Arc<Bookings>>,
    Extension(receipts): Extension<ReceiptKey>,
    jar: CookieJar,
    headers: HeaderMap,
    Path(slot): Path<DateTime>,
) -> Result<StatusCode, Refusal> {
    let visitor = known_visitor(&jar)?;
    agreement((&receipts, &headers, &visitor), "cancel_booking", slot, |slot| json!({ "booking": slot }))?;
    tokio::task::spawn_blocking(move || bookings.cancel(&visitor, slot))
        .await
        .map_err(fault)?
        .map_err(fault)?;
    Ok(StatusCode::NO_CONTENT)
}

async fn export(
    Path(format): Path<String>,
    Query(query): Query<HashMap<String, String>>,
) -> Result<Response, Refusal> {
    let sales = Filters::from_query(&query.into_iter().collect()).sales();
    let file = match format.as_str() {
        "json" => serde_json::to_vec_pretty(&sales).map_err(fault)?,
        "csv" => {
            let mut csv = csv::Writer::from_writer(Vec::new());
            sales.iter().try_for_each(|sale| csv.serialize(sale)).map_err(fault)?;
            csv.into_inner().map_err(fault)?
        }
        _ => return Err((StatusCode::NOT_FOUND, "the formats are csv and json")),
    };
    Ok(([(CONTENT_DISPOSITION, format!("attachment; filename=sales.{format}"))], file).into_response())
}
