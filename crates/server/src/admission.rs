//! From a new socket to a session: the origin, the greeting, its token, and then a resume or a seat.

use std::{sync::Arc, time::Duration};

use avatar_actions_core::{
    built_in,
    session::{Config, Output, Session, Snapshot},
    time::Zone,
    wire::{ClientMessage, Hello, SessionMessage},
};
use tokio::time::timeout;
use tracing::Instrument;

use crate::{
    Avatar, Store, clock,
    driver::Driver,
    rates::Use,
    seats::{Notice, Seat},
    shared::Shared,
    socket::{Frame, Refusal, STRAY_FRAMES, Socket},
    store::{self, Lapse, Lease},
    token::{self, Pass},
};

const GREETING_TIME: Duration = Duration::from_secs(5);

pub(crate) async fn receive(shared: Arc<Shared>, mut socket: Socket, is_origin_allowed: bool) {
    if !is_origin_allowed {
        return socket.refuse(Refusal::for_good("this page's origin is not allowed")).await;
    }
    let late = Refusal::for_now("no `hello` came within 5 seconds");
    let hello = timeout(GREETING_TIME, greeting(&shared, &mut socket)).await.unwrap_or(Err(late));
    let (hello, pass, avatar) = match hello.and_then(|hello| identify(&shared, hello)) {
        Ok(admitted) => admitted,
        Err(refusal) => return socket.refuse(refusal).await,
    };
    // With a store, the copy here may be behind that of another instance.
    let wanted = hello.resume.as_ref().filter(|_| shared.store.is_none());
    if let Some(session) = wanted.and_then(|resume| shared.seats.find(&pass, &resume.session)) {
        // If the session ends this instant, the socket is dropped and the client's next attempt starts anew.
        _ = session.send(Notice::Resume(socket, hello));
        return;
    }
    match Box::pin(begin(&shared, *hello, pass, &avatar)).await {
        Ok((session, seat, lease, welcome)) => {
            // The whole id is half of what a resume needs, so it stays out of logs.
            let span = tracing::info_span!("session", id = session.id().get(..8), avatar = avatar.id);
            let driver = Driver::new(shared, avatar, session, seat, lease);
            tokio::spawn(driver.run(socket, welcome).instrument(span));
        }
        Err(refusal) => socket.refuse(refusal).await,
    }
}

async fn greeting(shared: &Shared, socket: &mut Socket) -> Result<Box<Hello>, Refusal> {
    for _ in 0..STRAY_FRAMES {
        return match socket.receive().await {
            Frame::Message(ClientMessage::Hello(hello)) => Ok(hello),
            Frame::Message(_) => Err(Refusal::for_good("the first message must be `hello`")),
            Frame::Unreadable(why) => Err(Refusal::for_good(why)),
            Frame::TooLarge => Err(Refusal::too_large(shared.limits.message_bytes)),
            Frame::Closed => Err(Refusal::for_now("the connection closed before its `hello`")),
            Frame::Ping | Frame::Ignored => continue,
        };
    }
    Err(Refusal::for_good("too much came before `hello`"))
}

fn identify(shared: &Shared, hello: Box<Hello>) -> Result<(Box<Hello>, Pass, Arc<Avatar>), Refusal> {
    if hello.version == 0 {
        return Err(Refusal::for_good("`hello` needs a `version` of 1 or later"));
    }
    let token = hello.token.as_deref().filter(|token| !token.is_empty()).ok_or("`hello` has no token");
    let (pass, avatar) = token.and_then(|token| pass(shared, token)).map_err(Refusal::for_good)?;
    if !shared.rates.allows(Use::Message, &pass.principal) {
        return Err(Refusal::TOO_MANY_MESSAGES);
    }
    Ok((hello, pass, avatar))
}

pub(crate) fn pass(shared: &Shared, token: &str) -> Result<(Pass, Arc<Avatar>), &'static str> {
    let pass = token::verify(token, &shared.keys, &shared.clock)?;
    let avatar =
        shared.avatars.get(&pass.avatar).ok_or("the token names an avatar that this server lacks")?;
    shared.rates.note_admission();
    Ok((pass, avatar.clone()))
}

/// The session is stored before it takes its seat, since the copy that it displaces ends what is still its own.
async fn begin(
    shared: &Shared,
    hello: Hello,
    pass: Pass,
    avatar: &Avatar,
) -> Result<(Session, Seat, Option<Lease>, Vec<Output>), Refusal> {
    let Some(store) = shared.store.as_ref().filter(|_| !shared.seats.is_closed()) else {
        let (session, welcome) = start(shared, hello, avatar, None)?;
        let seat = shared.seats.take(pass, session.id())?;
        return Ok((session, seat, None, welcome));
    };
    let (version, snapshot) = stored(&**store, &pass, &hello).await?.unzip();
    let (session, welcome) = start(shared, hello, avatar, snapshot)?;
    let mut lease = Lease::new(store.clone(), &pass, session.id(), (version, random()?), &shared.limits);
    lease.save(Some(session.snapshot().to_json()), true, shared.clock.now()).await?;
    let is_new = version.is_none();
    let claim = if is_new { lease.claim_seat(&shared.limits).await } else { Ok(()) };
    match claim.and_then(|()| shared.seats.take(pass, session.id())) {
        Ok(seat) => Ok((session, seat, Some(lease), welcome)),
        Err(refusal) => {
            _ = is_new && lease.end().await;
            Err(refusal)
        }
    }
}

/// The version and the snapshot of the session that the greeting asks for, if its page may go on from there.
async fn stored(store: &dyn Store, pass: &Pass, hello: &Hello) -> Result<Option<(u64, Snapshot)>, Lapse> {
    let is_id = |id: &str| id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    let Some(wanted) = hello.resume.as_ref().filter(|resume| is_id(&resume.session)) else { return Ok(None) };
    let found = store::ask(store.load(&pass.principal, &Lease::name(&pass.avatar, &wanted.session))).await?;
    Ok(found.and_then(|(version, json)| {
        let snapshot =
            Snapshot::from_json(&json).inspect_err(|why| tracing::warn!(why, "a session is not resumed"));
        Some((version, snapshot.ok().filter(|snapshot| snapshot.admits(hello))?))
    }))
}

fn start(
    shared: &Shared,
    mut hello: Hello,
    avatar: &Avatar,
    snapshot: Option<Snapshot>,
) -> Result<(Session, Vec<Output>), Refusal> {
    let mut warning = None;
    let zone = clock::zone(&hello.zone).unwrap_or_else(|| {
        let message = "the server does not know this time zone, and reads dates in UTC".into();
        warning = Some(Output::Send(SessionMessage::Warning { message }));
        hello.zone = "UTC".into();
        Zone::utc()
    });
    let config = Config {
        grants: avatar.grants,
        project: avatar.project.clone(),
        assistant: avatar.assistant(&shared.limits),
        reader: built_in::reader,
        zone,
        random: [random()?, random()?, random()?, random()?],
    };
    let (session, mut welcome) = match snapshot {
        Some(snapshot) => Session::restore(shared.clock.now(), snapshot, hello, config),
        None => Session::new(shared.clock.now(), hello, config),
    };
    welcome.extend(warning);
    Ok((session, welcome))
}

fn random() -> Result<u64, Refusal> {
    getrandom::u64().map_err(|_| Refusal::for_now("the server has no source of randomness"))
}
