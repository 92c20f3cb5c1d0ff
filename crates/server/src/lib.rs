//! Runs the sessions of `leptos-avatar-actions` behind a WebSocket, so that the gate and the model's key stay on
//! a server.
//!
//! ```no_run
//! use avatar_actions_server::{Avatar, AvatarServer, Model, TokenKey};
//! use axum::{Router, routing::post};
//!
//! # async fn serve() -> Result<(), Box<dyn std::error::Error>> {
//! let key = TokenKey::from_env()?;
//! let server = AvatarServer::builder(key.clone())
//!     .allow_origin("https://app.example.com")
//!     .avatar(Avatar::new("booking").site_actions(true).model(Model::from_env()?))
//!     .build()?;
//!
//! let app = Router::new()
//!     .nest("/avatar", server.router())
//!     // Take the principal from the app's own login.
//!     .route("/api/avatar-token", post(async move || key.mint("user-17", "booking")));
//!
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! axum::serve(listener, app)
//!     .with_graceful_shutdown(async move {
//!         _ = tokio::signal::ctrl_c().await;
//!         server.shutdown().await;
//!     })
//!     .await?;
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod admission;
mod avatar;
mod builder;
mod clock;
mod driver;
mod endpoint;
mod error;
mod event;
mod failure;
mod limits;
mod model;
mod origin;
mod rates;
mod receipt;
mod seats;
mod server;
mod shared;
mod socket;
mod store;
mod tls;
mod token;
mod transcription;
mod usage;
mod worker;

pub use avatar::Avatar;
pub use avatar_actions_core::{
    Args, Consent, Intent, Project, ProjectAction, ProjectBuilder, ProjectError, Row,
    audit::{Agreement, EventKind},
};
pub use builder::AvatarServerBuilder;
pub use error::ConfigError;
pub use event::ActionEvent;
pub use limits::Limits;
pub use model::{Api, Model};
pub use receipt::{Receipt, ReceiptError, ReceiptKey};
pub use server::AvatarServer;
#[cfg(feature = "redis")]
pub use store::RedisStore;
pub use store::{SeatCount, Store, StoreError, StoreWrite};
pub use token::TokenKey;
pub use transcription::Transcriber;
pub use usage::Usage;
