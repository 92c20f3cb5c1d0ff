//! From a new socket to a session: the origin, the greeting, its token, and then a resume or a seat.

use std::{sync::Arc, time::Duration};

use avatar_actions_core::{
    english::English,
    session::{Config, Output, Session},
    time::Zone,
    wire::{ClientMessage, Hello, SessionMessage},
};
use tokio::time::timeout;
use tracing::Instrument;

use crate::{
    Avatar, clock,
    driver::Driver,
    seats::{Notice, Seat},
    shared::Shared,
    socket::{Frame, Refusal, STRAY_FRAMES, Socket},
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
    if let Some(session) = hello.resume.as_ref().and_then(|resume| shared.seats.find(&pass, &resume.session))
    {
        // If the session ends this instant, the socket is dropped and the client's next attempt starts anew.
        _ = session.send(Notice::Resume(socket, hello));
        return;
    }
    match begin(&shared, *hello, pass, &avatar) {
        Ok((session, seat, welcome)) => {
            // The whole id is half of what a resume needs, so it stays out of logs.
            let span = tracing::info_span!("session", id = session.id().get(..8), avatar = avatar.id);
            tokio::spawn(Driver::new(shared, avatar, session, seat).run(socket, welcome).instrument(span));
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
    let pass = token
        .and_then(|token| token::verify(token, &shared.keys, &shared.clock))
        .map_err(Refusal::for_good)?;
    let avatar = shared.avatars.get(&pass.avatar);
    let avatar =
        avatar.ok_or_else(|| Refusal::for_good("the token names an avatar that this server lacks"))?;
    shared.rates.note_admission();
    if !shared.rates.messages.allows(&pass.principal) {
        return Err(Refusal::TOO_MANY_MESSAGES);
    }
    Ok((hello, pass, avatar.clone()))
}

fn begin(
    shared: &Shared,
    mut hello: Hello,
    pass: Pass,
    avatar: &Avatar,
) -> Result<(Session, Seat, Vec<Output>), Refusal> {
    let mut random = [0; 4];
    for number in &mut random {
        *number = getrandom::u64().map_err(|_| Refusal::for_now("the server has no source of randomness"))?;
    }
    let mut warning = None;
    let zone = clock::zone(&hello.zone).unwrap_or_else(|| {
        let message = "the server does not know this time zone, and reads dates in UTC".into();
        warning = Some(Output::Send(SessionMessage::Warning { message }));
        hello.zone = "UTC".into();
        Zone::utc()
    });
    let assistant = avatar.assistant(&shared.limits);
    let config = Config {
        grants: avatar.grants,
        project: avatar.project.clone(),
        assistant,
        reader: Arc::new(English),
        zone,
        random,
    };
    let (session, mut welcome) = Session::new(shared.clock.now(), hello, config);
    welcome.extend(warning);
    let seat = shared.seats.take(pass, session.id())?;
    Ok((session, seat, welcome))
}
