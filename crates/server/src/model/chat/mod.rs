//! OpenAI's chat completions. The client is our own, since compatible servers bend the format in ways that crates refuse.

mod answer;
mod reasoning;
mod request;

use avatar_actions_core::assistant::model::Request;
use futures_util::{StreamExt, TryStreamExt};
use reqwest::header;
use sse_stream::SseByteStream;

use super::{Model, call::Receiver};
use crate::failure::Failure;
use answer::Answer;

pub(super) const PATH: &str = "/chat/completions";
const STREAM_BYTES: usize = 8 * 1024 * 1024;

pub(super) async fn ask(model: &Model, request: &Request, receiver: &mut Receiver) -> Result<(), Failure> {
    let post = (model.endpoint.post(PATH))
        .header(header::CONTENT_TYPE, "application/json")
        .header(header::ACCEPT, "text/event-stream");
    let response = post
        .body(request::body(model, request))
        .send()
        .await
        .map_err(|error| Failure::unreachable(&error))?;
    if !response.status().is_success() {
        return Err(Failure::of_response(response, receiver.now()).await);
    }
    let mut length = 0;
    let bytes = response.bytes_stream().map_err(std::io::Error::other).map(|bytes| {
        length += bytes.as_ref().map_or(0, |bytes| bytes.len());
        if length <= STREAM_BYTES { bytes } else { Err(std::io::ErrorKind::FileTooLarge.into()) }
    });
    let (mut events, mut answer) = (std::pin::pin!(SseByteStream::new(bytes)), Answer::default());
    while !answer.has_ended {
        // Whether a stream that broke had all of the answer is for `take_calls` to say.
        let Some(Ok(event)) = events.next().await else { break };
        let data = event.data.as_deref().unwrap_or_default().trim();
        // An event with a name of its own, such as `ping`, is part of the answer only if it is a JSON object.
        if data.starts_with('{') || matches!(event.event.as_deref(), None | Some("message" | "error")) {
            let text = answer.add(data)?;
            receiver.tokens = (answer.input_tokens, answer.output_tokens);
            receiver.write(text).await;
        }
    }
    let calls = answer.take_calls()?;
    receiver.write(answer.thought.into_rest()).await;
    receiver.finish(calls, answer.reasoning.into_fields()).await
}
