//! The server on its own, for a back end that is not written in Rust.

mod config;
mod records;

use std::{
    env,
    error::Error,
    io::{self, Write},
    path::Path,
    process::ExitCode,
    time::Duration,
};

use axum::serve::ListenerExt;
use config::Config;
use records::Records;
use tokio::{net::TcpListener, sync::oneshot};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

const HELP: &str = "\
Usage: avatar-actions-server serve FILE   runs the server that a TOML file describes
       avatar-actions-server check FILE   reads the file and the environment, and prints the settings

Environment:
  AVATAR_TOKEN_SECRET         signs tokens; make one with `openssl rand -hex 32`
  AVATAR_OTHER_TOKEN_SECRET   is also accepted, while a secret is being replaced
  AVATAR_RECEIPT_SECRET       signs a receipt for each run that the user has agreed to
  AVATAR_STORE_URL            a Redis or Valkey that instances share, in place of the file's `store_url`
  AVATAR_METRICS_LISTEN       an address and port for `/metrics`, in place of the file's `metrics_listen`
  AVATAR_LISTEN               an address and port, in place of the file's `listen`
  AVATAR_MODEL_URL, AVATAR_MODEL, and any AVATAR_MODEL_KEY, _KEY_HEADER, _API and _OPTIONS
                              the model of each avatar that has none in the file
  AVATAR_TRANSCRIBER_URL, AVATAR_TRANSCRIBER, and any AVATAR_TRANSCRIBER_KEY and _KEY_HEADER
                              likewise its speech-to-text model
  AVATAR_LOG                  off, error, warn, info (the default) or debug";

/// For HTTP requests that are still open when the last session has ended.
const DRAIN_TIME: Duration = Duration::from_secs(2);

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let outcome = match (arguments.first().and_then(|command| command.to_str()), arguments.get(1..)) {
        (Some("serve"), Some([path])) => serve(Path::new(path)),
        (Some("check"), Some([path])) => check(Path::new(path)),
        (Some("--help" | "-h"), _) => print(HELP),
        (Some("--version" | "-V"), _) => print(concat!("avatar-actions-server ", env!("CARGO_PKG_VERSION"))),
        _ => Err(format!("give a command and a file\n\n{HELP}").into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print(text: &str) -> Result<(), Box<dyn Error>> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn check(path: &Path) -> Result<(), Box<dyn Error>> {
    let Config { listen, metrics_listen, server, warnings } = Config::load(path, &Records::new())?;
    if !warnings.is_empty() {
        return Err(warnings.join("\nerror: ").into());
    }
    print(&format!(
        "listen: {listen}\nmetrics_listen: {}\n{server}",
        metrics_listen.as_deref().unwrap_or("none")
    ))
}

#[tokio::main]
async fn serve(path: &Path) -> Result<(), Box<dyn Error>> {
    let level = config::variable("AVATAR_LOG").map_or(Ok(LevelFilter::INFO), |level| level.parse());
    let level = level.map_err(|_| "AVATAR_LOG: it must be off, error, warn, info or debug")?;
    // Only our own events are known to hold no values.
    let ours = Targets::new().with_target("avatar_actions_server", level);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_writer(io::stderr))
        .with(ours)
        .init();

    // A file that an earlier release served must still be served.
    let records = Records::new();
    let Config { listen, metrics_listen, server, warnings } = Config::load(path, &records)?;
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let stop = stop_signal()?;
    let listener = bind(&listen).await?;
    tracing::info!("listening on {}", listener.local_addr()?);
    if let Some(address) = metrics_listen {
        let listener = bind(&address).await?;
        tracing::info!("metrics on {}", listener.local_addr()?);
        tokio::spawn(axum::serve(listener, records.router(server.clone())).into_future());
    }
    // Otherwise a streamed word can wait for the acknowledgement of the last one.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));

    let (drain, draining) = oneshot::channel::<()>();
    let serving = axum::serve(listener, server.router()).with_graceful_shutdown(async { _ = draining.await });
    let serving = tokio::spawn(serving.into_future());
    stop.await;
    server.shutdown().await;
    drop(drain);
    _ = tokio::time::timeout(DRAIN_TIME, serving).await;
    Ok(())
}

async fn bind(address: &str) -> Result<TcpListener, String> {
    TcpListener::bind(address).await.map_err(|error| format!("cannot listen on {address}: {error}"))
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
