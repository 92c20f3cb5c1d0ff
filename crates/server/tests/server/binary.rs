//! The binary and its configuration file.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use avatar_actions_server::TokenKey;
use serde_json::json;

use crate::harness::{model::Script, *};

const SAMPLE: &str = include_str!("server.toml");

pub fn save(folder: &str, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), contents).unwrap();
    folder.join(name)
}

pub fn command(verb: &str, path: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_avatar-actions-server"));
    command.arg(verb).arg(path).env_clear().env("AVATAR_TOKEN_SECRET", SECRET).env("MODEL_KEY", model::KEY);
    command
}

fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(![&out, &error].iter().any(|text| text.contains(model::KEY) || text.contains(SECRET)));
    if output.status.success() { Ok(out) } else { Err(error) }
}

#[test]
fn the_docs_show_the_sample() {
    assert!(include_str!("../../../../docs/deployment.md").contains(SAMPLE));
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let check = |text: &str| outcome(&mut command("check", &save("saved", "server.toml", text))).unwrap();
    let clean = check(SAMPLE);
    assert!(
        ["turns_per_minute: 20", "small-chat", "site_actions: true"].iter().all(|part| clean.contains(part))
    );
    assert!(!clean.contains(['{', '(', '"']), "{clean}");
    assert_eq!(check(&format!("\u{feff}{}", SAMPLE.trim_end().replace('\n', " \r\n"))), clean);
    assert_eq!(check(&SAMPLE.replace("app.example.com", "App.Example.com/").replace("/v1", "/v1/")), clean);
}

#[test]
fn a_mistake_is_reported_with_its_place_and_cause() {
    let key = format!("key = \"{}\"", model::KEY);
    for (old, new, message) in [
        ("format = 1", "", "it has no `format`"),
        (
            "format = 1",
            "format = 1\nstore_url = 'localhost:6379'",
            "`store_url`: it is not a URL like redis://",
        ),
        ("format = 1", "format = 1\nmetrics_listen = '9090'", "`metrics_listen`: \"9090\" is not an address"),
        ("format = 1", "format = 2\nnew = 1", "this release reads format 1"),
        ("turns_per_minute", "turns_per_min", "line 6, column 1: unknown field `turns_per_min`"),
        ("= 20", "= 0", "`turns_per_minute` must be at least 1"),
        ("= true", "= \"yes\"", "line 11, column 16: invalid type"),
        ("127.0.0.1:8787", "8787", "`listen`: \"8787\" is not an address and port"),
        ("https://app.example.com", "*", "\"*\" is not an origin"),
        ("https://app.example.com", "https://*.example.com", "no wildcard"),
        ("https://app.example.com", "https://app.example.com/book", "no path"),
        ("\"https://app.example.com\"", "", "no page could connect"),
        ("\"booking\"", "\"my booking\"", "avatar \"my booking\": its id"),
        ("[[avatars]]", "[[avatars]]\nid = \"booking\"\n[[avatars]]", "another has the same id"),
        ("https://api", "api", "avatar \"booking\": the model's URL"),
        ("MODEL_KEY", "OTHER_KEY", "OTHER_KEY, which is not set"),
        ("MODEL_KEY", model::KEY, "must name an environment variable"),
        ("key_env = \"MODEL_KEY\"", &key, "line 16, column 1: unknown field `key`"),
        ("site_actions = true", "project = \"none.toml\"", "none.toml: "),
    ] {
        let path = save("mistakes", "server.toml", SAMPLE.replace(old, new));
        let error = outcome(&mut command("check", &path)).unwrap_err();
        assert!(error.contains("server.toml: ") && error.contains(message), "{error}");
    }
    let utf16: Vec<_> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(
        outcome(&mut command("check", &save("mistakes", "wide.toml", utf16))).unwrap_err().contains("UTF-8")
    );
}

#[test]
fn it_does_not_start_without_a_good_secret_or_with_half_a_model() {
    let path = save("environment", "server.toml", SAMPLE.split("[avatars.model]").next().unwrap());
    for (name, value, message) in [
        ("AVATAR_TOKEN_SECRET", "", "AVATAR_TOKEN_SECRET: it is not set"),
        ("AVATAR_TOKEN_SECRET", "changeme", "under 32 bytes"),
        ("AVATAR_MODEL", "small-chat", "needs both AVATAR_MODEL_URL and AVATAR_MODEL"),
    ] {
        let error = outcome(command("check", &path).env(name, value)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_project_is_read_from_beside_the_file() {
    let action = json!({ "key": "archive", "version": 1, "intent": "edit", "description": "Archive it." });
    save("project", "actions.json", json!({ "format": 1, "actions": [action] }).to_string());
    let check = |grant: &str| {
        let text = SAMPLE.replace("site_actions = true", &format!("project = \"actions.json\"\n{grant}"));
        outcome(&mut command("check", &save("project", "server.toml", text)))
    };
    assert!(check("site_actions = true").unwrap().contains("archive"));
    assert!(check("").unwrap_err().contains("without the `site_actions` grant"));
}

#[cfg(unix)]
#[tokio::test]
async fn it_serves_with_the_environments_model_and_stops_gracefully() {
    let script = Script::default();
    script.says("Hello.");
    let mut command =
        command("serve", &save("serve", "server.toml", SAMPLE.split("[avatars.model]").next().unwrap()));
    command
        .env("AVATAR_LISTEN", "127.0.0.1:0")
        .env("AVATAR_MODEL", "scripted")
        .env("AVATAR_MODEL_KEY", model::KEY);
    command.env("AVATAR_MODEL_URL", format!("http://{}/v1", serve(script.router()).await));
    let mut server = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = log.next().unwrap().split_once("listening on ").unwrap().1.to_owned();

    let mut wire = Wire::open(&format!("ws://{address}/session"), Some(ORIGIN)).await;
    let token = TokenKey::new(SECRET).unwrap().mint("ada", "booking");
    wire.ask(json!({ "hello": { "version": 1, "token": token, "zone": "UTC" } })).await;
    wire.ask(json!({ "turn": { "number": 1, "text": "Hi", "heard": 0 } })).await;
    assert!(Command::new("kill").arg(server.0.id().to_string()).status().unwrap().success());
    let mut rest = Vec::new();
    while rest.last() != Some(&json!(null)) {
        rest.push(wire.receive().await);
    }
    assert!(rest.iter().any(|message| message["line"]["text"] == "Hello."), "{rest:?}");
    assert_eq!(rest[rest.len() - 2]["refused"]["retry"], true);
    assert!(server.0.wait().unwrap().success());
    assert!(
        log.any(|line| line.contains("usage") && line.contains("principal=\"ada\"") && line.contains("=120"))
    );
}

#[test]
fn check_fails_on_a_misspelt_keyword_in_a_schema() {
    let project = "format = 1\n[[actions]]\nkey = 'a'\nversion = 1\nintent = 'read'\ndescription = 'A.'\nschema.requried = []";
    save("slips", "project.toml", project);
    let config = SAMPLE.replace("site_actions = true", "site_actions = true\nproject = 'project.toml'");
    let error = outcome(&mut command("check", &save("slips", "server.toml", config))).unwrap_err();
    assert!(
        error.contains("project.toml: action `a` version 1") && error.contains(r#"mean "required"?"#),
        "{error}"
    );
}

#[test]
fn check_names_the_store_without_its_password() {
    let path = save("store", "server.toml", format!("store_url = 'redis://:{SECRET}@127.0.0.1:1'\n{SAMPLE}"));
    assert!(outcome(&mut command("check", &path)).unwrap().contains("store: shared"));
    let error = outcome(command("check", &path).env("AVATAR_RECEIPT_SECRET", SECRET)).unwrap_err();
    assert!(error.contains("receipts need a secret other than that of the tokens"), "{error}");
}

#[tokio::test]
async fn it_logs_events_and_serves_metrics_on_an_address_of_their_own() {
    let mut command =
        command("serve", &save("metrics", "server.toml", SAMPLE.split("[avatars.model]").next().unwrap()));
    command.env("AVATAR_LISTEN", "127.0.0.1:0").env("AVATAR_METRICS_LISTEN", "127.0.0.1:0");
    let mut server = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let [address, metrics] = [(); 2].map(|()| log.next().unwrap().split_once(" on ").unwrap().1.to_owned());

    let mut page = Page::new(format!("ws://{address}/session"), "booking", Clock::start(), "UTC");
    page.has_real_tokens = true;
    page.register(booking(booked()));
    page.fill("book_demo", details()).await;
    page.confirm().await;
    let line = log.find(|line| line.contains("yes_button")).unwrap();
    assert!(
        line.contains(r#"principal="ada""#) && line.contains("book_demo") && !line.contains("Lovelace"),
        "{line}"
    );
    let text = get(&format!("http://{metrics}/metrics")).await.1;
    assert!(text.contains(r#"avatar_events_total{avatar="booking",kind="succeeded"} 1"#), "{text}");
    assert!(text.contains("avatar_sessions 1\n") && text.ends_with("# EOF\n"), "{text}");
    assert_eq!(get(&format!("http://{address}/metrics")).await.0, 404);
}
