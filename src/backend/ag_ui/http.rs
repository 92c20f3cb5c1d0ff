//! One POST to the agent, whose answer is read as it comes.

use std::{pin::pin, sync::Arc, time::Duration};

use avatar_actions_core::definition::LocalFuture;
use futures_util::future::{Either, select};
use gloo_net::http::{Headers, Request};
use gloo_timers::future::sleep;
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult};

use super::Fault;

/// An agent may still be saving its thread after its last event, and a hang-up would stop that.
const LINGER: Duration = Duration::from_secs(2);

pub(super) type GetHeaders = Arc<dyn Fn() -> LocalFuture<Option<Vec<(String, String)>>> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Endpoint {
    pub url: String,
    pub headers: Option<GetHeaders>,
    pub timeout: Duration,
}

/// Dropping it hangs up.
pub(super) struct Stream {
    reader: ReadableStreamDefaultReader,
    timeout: Duration,
    _connection: Connection,
}

struct Connection(AbortController);

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Endpoint {
    pub async fn post(&self, json: String) -> Result<Stream, Fault> {
        let headers = within(self.timeout, self.headers()).await.ok_or(Fault::NoHeaders)??;
        let connection = Connection(AbortController::new().map_err(|_| Fault::Unreachable)?);
        let request = Request::post(&self.url).headers(headers).abort_signal(Some(&connection.0.signal()));
        let response = within(self.timeout, async { request.body(json)?.send().await }).await;
        let response = response.ok_or(Fault::Silent)?.map_err(|_| Fault::Unreachable)?;
        if !response.ok() {
            return Err(Fault::Status(response.status()));
        }
        let reader = response.body().ok_or(Fault::NoEvents)?.get_reader().unchecked_into();
        Ok(Stream { reader, timeout: self.timeout, _connection: connection })
    }

    async fn headers(&self) -> Result<Headers, Fault> {
        let headers = Headers::new();
        headers.set("content-type", "application/json");
        headers.set("accept", "text/event-stream");
        let Some(get) = &self.headers else { return Ok(headers) };
        let headers = headers.into_raw();
        for (name, value) in get().await.ok_or(Fault::NoHeaders)? {
            // gloo-net's own setter panics on a value that the browser refuses.
            headers.set(name.trim(), &value).map_err(|_| Fault::BadHeader)?;
        }
        Ok(Headers::from_raw(headers))
    }
}

impl Stream {
    /// The next bytes, until the stream ends or breaks.
    pub async fn next(&self) -> Result<Option<Vec<u8>>, Fault> {
        let read = within(self.timeout, JsFuture::from(self.reader.read())).await.ok_or(Fault::Silent)?;
        let read: ReadableStreamReadResult = read.map_err(|_: JsValue| Fault::Cut)?.unchecked_into();
        Ok(read.get_value().dyn_ref().map(Uint8Array::to_vec))
    }

    /// Gives the agent a moment to end the stream itself.
    pub async fn close(self) {
        within(LINGER, async { while let Ok(Some(_)) = self.next().await {} }).await;
    }
}

async fn within<T>(time: Duration, work: impl Future<Output = T>) -> Option<T> {
    // A browser takes a longer wait for none at all.
    let longest = Duration::from_millis(i32::MAX as u64);
    match select(pin!(work), sleep(time.min(longest))).await {
        Either::Left((output, _)) => Some(output),
        Either::Right(_) => None,
    }
}
