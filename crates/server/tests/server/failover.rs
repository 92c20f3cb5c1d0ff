//! Two real server processes behind a round-robin proxy, and a real Redis. Each is killed at each stage.

use std::{
    cell::Cell,
    future::poll_fn,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    rc::Rc,
    sync::{Arc, Mutex},
    task::Poll,
};

use avatar_actions_core::{ActionDefinition, Args, Param, ParamType, Stage, client::Input};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};

use crate::{
    binary::{command, save},
    harness::*,
};

const CONFIG: &str = "format = 1\nlisten = '127.0.0.1:0'\norigins = ['https://app.example.com']\n\
                      avatars = [{ id = 'rules', site_actions = true }]";

fn server_command(redis: &Redis) -> Command {
    let mut command = command("serve", &save(&format!("failover-{}", redis.port), "server.toml", CONFIG));
    command.env("AVATAR_STORE_URL", redis.url());
    command
}

fn start(mut command: Command) -> (Running, String) {
    let mut server = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(server.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (server, line.split_once("listening on ").unwrap().1.to_owned())
}

/// Gives each connection to the next of `servers` that answers.
async fn proxy(servers: Arc<Mutex<[(Running, String); 2]>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://{}/session", listener.local_addr().unwrap());
    tokio::spawn(async move {
        let mut turns = [0, 1].into_iter().cycle();
        while let Ok((mut near, _)) = listener.accept().await {
            let mut far = loop {
                let address = servers.lock().unwrap()[turns.next().unwrap()].1.clone();
                if let Ok(far) = TcpStream::connect(address).await {
                    break far;
                }
            };
            [&near, &far].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut near, &mut far).await });
        }
    });
    url
}

#[derive(Clone, Copy, Debug)]
enum Victim {
    Server(usize),
    Redis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Collecting,
    Review,
    ConfirmOnItsWay,
    Running,
    ResultOnItsWay,
}

async fn book_while_one_dies(victim: Victim, when: When) {
    let mut redis = Redis::started();
    let servers = Arc::new(Mutex::new([start(server_command(&redis)), start(server_command(&redis))]));
    let mut page = Page::new(proxy(servers.clone()).await, "rules", Clock::start(), "UTC");
    page.has_real_tokens = true;
    let (calls, may_finish) = (Rc::new(Cell::new(0)), Rc::new(Cell::new(false)));
    let (counted, finishing) = (calls.clone(), may_finish.clone());
    let handler = move |_: Args, _| {
        counted.set(counted.get() + 1);
        poll_fn(move |_| if finishing.get() { Poll::Ready(Ok("Booked.")) } else { Poll::Pending })
    };
    let params = ["name", "city"].map(|name| Param::new(name, ParamType::String));
    page.register(
        params
            .into_iter()
            .fold(ActionDefinition::new("book_demo", "Book.", handler), ActionDefinition::param),
    );
    let mut die_if = async |now: When, page: &mut Page| {
        if now != when {
            return page.settle().await;
        }
        page.work().await;
        match victim {
            Victim::Server(at) => servers.lock().unwrap()[at].0.0.kill().unwrap(),
            Victim::Redis => {
                redis.kill();
                redis.start(&[]);
            }
        }
        page.wait(seconds(3)).await;
    };

    page.fill("book_demo", json!({ "name": "Ada Lovelace" })).await;
    die_if(When::Collecting, &mut page).await;
    page.say("Leeds").await;
    die_if(When::Review, &mut page).await;
    page.step(Input::Confirm(None));
    die_if(When::ConfirmOnItsWay, &mut page).await;
    if calls.get() == 0 {
        // The Confirm was lost, or its run was. Either way the details are still there.
        assert_eq!(when, When::ConfirmOnItsWay);
        if page.stage() == Some(Stage::Done) {
            assert!(!page.outcome().ok && !page.outcome().uncertain);
            page.say("try again").await;
        }
        page.confirm().await;
    }
    die_if(When::Running, &mut page).await;
    may_finish.set(true);
    die_if(When::ResultOnItsWay, &mut page).await;

    let seen = format!("{victim:?} at {when:?}: {:?}", page.said);
    assert_eq!(
        (calls.get(), &page.runs[..]),
        (1, &[json!({ "name": "Ada Lovelace", "city": "Leeds" })][..]),
        "{seen}"
    );
    assert!(page.outcome().ok && page.said.iter().filter(|line| *line == "Booked.").count() == 1, "{seen}");
    assert!(page.got("welcome").iter().skip(1).all(|welcome| welcome["resumed"] == true), "{seen}");
    // The page starts on the first server.
    assert!(!matches!(victim, Victim::Server(0)) || page.got("welcome").len() > 1, "{seen}");
    // The proxy's task outlives this.
    servers.lock().unwrap().iter_mut().for_each(|(server, _)| _ = server.0.kill());
}

#[tokio::test(start_paused = true)]
async fn no_kill_at_any_stage_loses_a_detail_or_doubles_a_run() {
    for victim in [Victim::Server(0), Victim::Server(1), Victim::Redis] {
        for when in
            [When::Collecting, When::Review, When::ConfirmOnItsWay, When::Running, When::ResultOnItsWay]
        {
            book_while_one_dies(victim, when).await;
        }
    }
}

#[tokio::test]
async fn over_tls_only_a_trusted_store_is_used() {
    let redis = Redis::with_tls();
    for (is_trusted, status) in [(true, 200), (false, 503)] {
        let mut command = server_command(&redis);
        command.env("AVATAR_STORE_URL", format!("rediss://:sesame@127.0.0.1:{}", redis.port));
        command.envs(is_trusted.then(|| ("SSL_CERT_FILE", redis.folder.join("cert.pem"))));
        let (_server, address) = start(command);
        assert_eq!(get(&format!("http://{address}/health")).await.0, status);
    }
}
