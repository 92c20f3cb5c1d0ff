//! The pages, the app's API and the assistant's sessions, on one port.
//!
//! It reads `PORT`, `SITE` (the folder of the browser's build), `DATABASE` (`bookings.sqlite` by default), and the
//! variables of [`Model::from_env`], [`Transcriber::from_env`] and [`ReceiptKey::from_env`].

mod api;
mod bookings;
mod pages;

use std::{env, error::Error, sync::Arc};

use avatar_actions_server::{Avatar, AvatarServer, Model, Project, ReceiptKey, TokenKey, Transcriber};
use axum::Router;
use tokio::net::TcpListener;
use tower_http::services::ServeDir;

use bookings::Bookings;

const AVATAR: &str = "crateway";

pub async fn serve() -> Result<(), Box<dyn Error>> {
    let setting = |name, default: &str| env::var(name).unwrap_or_else(|_| default.to_owned());
    // This one process both mints the tokens and checks them. Several would share `TokenKey::from_env()`.
    let key = TokenKey::random()?;
    let receipts = ReceiptKey::from_env()?.map_or_else(ReceiptKey::random, Ok)?;
    let model = Model::from_env()?;
    let avatar = Avatar::new(AVATAR)
        .instructions(
            "You are the assistant of Crateway, a shipping product. You book demos and present its sales.",
        )
        .site_actions(true)
        .project(Project::from_toml(include_str!("../../project.toml"))?)
        // Only a model can make sense of a page.
        .page_controls(model.is_some())
        .transcriber(Transcriber::from_env()?)
        .model(model);
    let avatars = AvatarServer::builder(key.clone())
        .allow_same_origin()
        .avatar(avatar)
        .receipt_key(receipts.clone())
        .build()?;
    let bookings = Bookings::open(&setting("DATABASE", "bookings.sqlite"))?;

    let app = Router::new()
        .nest("/avatar", avatars.router())
        .nest("/api", api::router(Arc::new(bookings), key, receipts))
        .nest_service("/pkg", ServeDir::new(setting("SITE", "target/sites/fullstack")))
        .merge(pages::router());
    let address = format!("127.0.0.1:{}", setting("PORT", "8080"));
    let listener = TcpListener::bind(&address).await.map_err(|error| format!("{address}: {error}"))?;
    println!("http://{}", listener.local_addr()?);
    let stop = async move {
        _ = tokio::signal::ctrl_c().await;
        avatars.shutdown().await;
    };
    Ok(axum::serve(listener, app).with_graceful_shutdown(stop).await?)
}
