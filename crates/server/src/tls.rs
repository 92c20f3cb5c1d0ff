//! TLS with ring, which needs no C toolchain beyond a compiler.

use std::{sync::Arc, time::Duration};

use reqwest::{Client, redirect};
use rustls::{ClientConfig, RootCertStore, crypto::CryptoProvider};

use crate::ConfigError;

const CONNECT_TIME: Duration = Duration::from_secs(5);

#[allow(
    deprecated,
    reason = "ring lacks post-quantum algorithms, and the other provider needs CMake on some targets"
)]
pub(crate) fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// It trusts the system's certificates, and leaves the process's own rustls provider to the app.
pub(crate) fn http_client() -> Result<Client, ConfigError> {
    let failed = |error: &dyn std::fmt::Debug| ConfigError::new(format!("no HTTP client: {error:?}"));
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let tls = ClientConfig::builder_with_provider(Arc::new(provider())).with_safe_default_protocol_versions();
    let tls = tls.map_err(|error| failed(&error))?.with_root_certificates(roots).with_no_client_auth();
    // A redirect would take the conversation to a host that nobody chose.
    let builder = Client::builder().redirect(redirect::Policy::none()).connect_timeout(CONNECT_TIME);
    builder.tls_backend_preconfigured(tls).build().map_err(|error| failed(&error))
}
