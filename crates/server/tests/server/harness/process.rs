//! The programs that a test starts, each of which ends with it.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use avatar_actions_server::RedisStore;

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A real Redis on loopback, which has each write on disk before it answers.
pub struct Redis {
    pub port: u16,
    pub folder: PathBuf,
    process: Option<Running>,
}

impl Redis {
    fn stopped() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("redis-{port}"));
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        Self { port, folder, process: None }
    }

    pub fn started() -> Self {
        let mut redis = Self::stopped();
        redis.start(&[]);
        redis
    }

    /// Its certificate is its folder's `cert.pem`, and its password is `sesame`.
    pub fn with_tls() -> Self {
        let mut redis = Self::stopped();
        let rcgen::CertifiedKey { cert, signing_key } =
            rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        fs::write(redis.folder.join("cert.pem"), cert.pem()).unwrap();
        fs::write(redis.folder.join("key.pem"), signing_key.serialize_pem()).unwrap();
        let port = redis.port.to_string();
        let options =
            ["--port", "0", "--tls-port", &port, "--tls-auth-clients", "no", "--requirepass", "sesame"];
        redis.start(&[&options[..], &["--tls-cert-file", "cert.pem", "--tls-key-file", "key.pem"]].concat());
        redis
    }

    pub fn start(&mut self, options: &[&str]) {
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &self.port.to_string(), "--appendonly", "yes"]);
        command.args(["--appendfsync", "always"]).args(options).current_dir(&self.folder);
        let mut child =
            command.stdout(Stdio::piped()).spawn().expect("run `scripts/test server`, which installs Redis");
        let mut log = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("Ready to accept")), "Redis did not start");
        self.process = Some(Running(child));
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn store(&self) -> RedisStore {
        RedisStore::new(&self.url()).unwrap()
    }

    pub fn ask<T: redis::FromRedisValue>(&self, words: &str) -> T {
        let mut connection = redis::Client::open(self.url()).unwrap().get_connection().unwrap();
        redis::Cmd::new().arg(words.split(' ').collect::<Vec<_>>()).query(&mut connection).unwrap()
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.kill();
        _ = fs::remove_dir_all(&self.folder);
    }
}
