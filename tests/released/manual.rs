//! The code of the released manual, in the surroundings that its pages leave to the reader.
//!
//! `scripts/test promises` writes each block to `blocks/PAGE-NUMBER.rs`, and the examples of the API docs to `api_docs.rs`.

#![allow(unused, unnameable_test_items, reason = "the blocks are compiled, and never called")]

mod api_docs;

use axum::{Router, extract::FromRequestParts, http::request::Parts, routing::post};
use gloo_net::http::Request;
use leptos::prelude::*;
use leptos_avatar_actions::{prelude::*, *};
use serde::Deserialize;
use serde_json::json;

macro_rules! blocks {
    ($($name:literal),*) => { $(_ = include!(concat!("blocks/", $name, ".rs"));)* };
}

fn any<T>() -> T {
    unreachable!("nothing here is run")
}

#[derive(ActionParams, Clone)]
struct Visit {
    slot: DateTime,
}

#[derive(Clone)]
struct Booked {
    id: String,
    summary: String,
}

async fn open_slots(_: Date) -> Result<Vec<DateTime>, ActionError> {
    any()
}

async fn cancel(_: String) -> Result<String, ActionError> {
    any()
}

fn actions(visits: RwSignal<Vec<Booked>>, is_signed_in: RwSignal<bool>, slot: DateTime) {
    let cancel_plan = any::<ActionDefinition>;
    blocks!("actions-1", "actions-2", "actions-3", "actions-4");
}

async fn fresh_token() -> Result<String, gloo_net::Error> {
    any()
}

fn backends() {
    blocks!("ag-ui-1", "backends-1");
}

#[component]
fn SearchForm() -> impl IntoView {}

#[component]
fn DangerZone() -> impl IntoView {}

#[component]
fn Booking() -> impl IntoView {}

fn book_demo() -> ActionDefinition {
    any()
}

fn start_stream(_: &str, _: impl Fn(&str, bool) + 'static) {}

fn stop_stream() {}

fn views(args: Args, cart: RwSignal<Vec<()>>) {
    blocks!("cards-1", "cards-2", "cards-3", "context-1", "voice-2", "webmcp-1");
    let backend: Backend = any();
    blocks!("cards-4");
    let backend: Backend = any();
    blocks!("context-2");
    let backend: Backend = any();
    blocks!("voice-1");
}

struct User {
    id: String,
}

impl<S: Sync> FromRequestParts<S> for User {
    type Rejection = ();

    async fn from_request_parts(_: &mut Parts, _: &S) -> Result<Self, ()> {
        any()
    }
}

#[derive(Deserialize)]
struct Filters {}

#[derive(Deserialize)]
struct Export {
    to: String,
}

async fn send_report(_: &str, _: &str) -> Result<(), ActionError> {
    any()
}

fn servers(filters: RwSignal<Filters>, deals: RwSignal<Vec<()>>) -> Result<(), Box<dyn std::error::Error>> {
    type Router = axum::Router<()>;
    blocks!("deployment-1", "projects-1");
    Ok(())
}

fn handlers() -> ActionRegistry {
    any()
}

fn tests() {
    use testing::Conversation;
    blocks!("testing-1", "testing-2");
}
