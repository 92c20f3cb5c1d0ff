//! Recordings on their way to a speech-to-text model.

use std::sync::{Arc, Mutex};

use avatar_actions_server::{Avatar, Limits, Transcriber};
use axum::{Router, http::HeaderMap, routing::post};

use crate::harness::{model::KEY, *};

/// The site's avatar `heard` has a transcriber, whose requests are kept.
async fn listening(limits: Limits) -> (Site, Arc<Mutex<Vec<String>>>) {
    let forms = Arc::<Mutex<Vec<_>>>::default();
    let kept = forms.clone();
    let transcribe = async move |headers: HeaderMap, form: String| {
        assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
        let answer = if form.contains("NOISE") { "<html>" } else { r#"{"text": " Book a demo. "}"# };
        kept.lock().unwrap().push(form);
        answer
    };
    let address = serve(Router::new().route("/v1/audio/transcriptions", post(transcribe))).await;
    let transcriber = Transcriber::new(&format!("http://{address}/v1"), "whisper").unwrap().key(KEY).unwrap();
    (
        Site::with(|builder, _| builder.avatar(Avatar::new("heard").transcriber(transcriber)).limits(limits))
            .await,
        forms,
    )
}

async fn send(site: &Site, audio: String, changes: &[(&'static str, &str)]) -> (u16, String) {
    let token = format!("Bearer {}", token("ada", "heard", site.clock));
    let usual = [
        ("origin", ORIGIN),
        ("authorization", &token),
        ("content-type", "audio/webm;codecs=opus"),
        ("content-language", "de-AT"),
    ];
    let mut headers = HeaderMap::new();
    usual.iter().chain(changes).for_each(|(name, value)| _ = headers.insert(*name, value.parse().unwrap()));
    let is_ours = headers["origin"] == ORIGIN;
    let url = format!("http://{}/avatar/transcribe", site.address);
    let response = http().post(url).headers(headers).body(audio).send().await.unwrap();
    assert_eq!(response.headers().contains_key("access-control-allow-origin"), is_ours);
    (response.status().as_u16(), response.text().await.unwrap())
}

#[tokio::test(start_paused = true)]
async fn a_recording_goes_to_the_endpoint_with_its_format_and_language() {
    let (site, forms) = listening(Limits::default()).await;
    assert_eq!(send(&site, "SOUND".into(), &[]).await, (200, "Book a demo.".into()));
    let form = forms.lock().unwrap().remove(0);
    let parts = [
        r#"filename="turn.webm""#,
        "\r\n\r\nSOUND\r\n",
        "\"model\"\r\n\r\nwhisper\r\n",
        "\"language\"\r\n\r\nde\r\n",
    ];
    assert!(parts.iter().all(|part| form.contains(part)), "{form}");
    assert_eq!(send(&site, "NOISE".into(), &[]).await.0, 502);
}

#[tokio::test(start_paused = true)]
async fn one_without_a_token_or_past_a_limit_never_reaches_it() {
    let (site, forms) = listening(Limits::default().recording_bytes(2000).recordings_per_minute(2)).await;
    let other_avatar = format!("Bearer {}", token("ada", "rules", site.clock));
    for (change, status) in [
        (("origin", "https://other.example.com"), 403),
        (("authorization", "Bearer made.up.token"), 401),
        (("authorization", &other_avatar), 404),
        (("content-type", "text/html"), 415),
    ] {
        assert_eq!(send(&site, "SOUND".into(), &[change]).await.0, status);
    }
    for (bytes, status) in [(2001, 413), (2000, 200), (1, 429)] {
        assert_eq!(send(&site, "a".repeat(bytes), &[]).await.0, status);
    }
    assert_eq!(forms.lock().unwrap().len(), 1);
}
