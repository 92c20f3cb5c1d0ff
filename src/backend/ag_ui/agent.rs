//! Carries each request of the session to the agent as one run.

use std::{
    cell::{OnceCell, RefCell},
    pin::pin,
    rc::Rc,
};

use avatar_actions_core::assistant::model::{Reply, Request};
use futures_channel::oneshot;
use futures_util::future::{Either, select};
use leptos::prelude::{GetUntracked, Signal};

use super::{
    Fault,
    http::{Endpoint, Stream},
    thread::Thread,
};
use crate::{backend::local::Ask, browser};

struct Agent {
    endpoint: Endpoint,
    thread_id: Option<Signal<String>>,
    /// From the first run, since the page may not know its user before.
    thread: OnceCell<RefCell<Thread>>,
}

pub(super) fn ask(endpoint: Endpoint, thread_id: Option<Signal<String>>) -> Ask {
    let agent = Rc::new(Agent { endpoint, thread_id, thread: OnceCell::new() });
    Box::new(move |request, tell| {
        let (agent, (wanted, unwanted)) = (agent.clone(), oneshot::channel::<()>());
        wasm_bindgen_futures::spawn_local(async move {
            let ending = match select(unwanted, pin!(agent.run(&request, &tell))).await {
                Either::Left(_) => return,
                Either::Right((ending, _)) => ending,
            };
            match ending {
                Ok((replies, stream)) => {
                    replies.into_iter().for_each(tell);
                    stream.close().await;
                }
                Err(fault) => tell(fault.into()),
            }
        });
        Box::new(wanted)
    })
}

impl Agent {
    /// Tells what streams, and returns the replies that end the run. It is never tried twice: an agent may have
    /// acted on it.
    async fn run(&self, request: &Request, tell: &dyn Fn(Reply)) -> Result<(Vec<Reply>, Stream), Fault> {
        let thread = self.thread.get_or_init(|| {
            let given =
                self.thread_id.and_then(|id| id.try_get_untracked()).filter(|id| !id.trim().is_empty());
            RefCell::new(Thread::new(browser::random(), given))
        });
        let (input, mut decoder) = thread.borrow_mut().start(request);
        let stream = self.endpoint.post(input.to_string()).await?;
        while let Some(bytes) = stream.next().await? {
            if let Some(replies) = decoder.read(&bytes, tell)? {
                thread.borrow_mut().finish(decoder);
                return Ok((replies, stream));
            }
        }
        Err(decoder.cut())
    }
}
