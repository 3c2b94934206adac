//! A certificate authority that lives for one run, and vouches for one host.

use std::sync::Arc;

use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair, KeyUsagePurpose,
};
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use tempfile::TempDir;
use url::Url;

use crate::error::Error;

/// Node.js before version 24 has no way to be given a proxy.
const NODE_PRELOAD: &str = include_str!("preload.cjs");
const CERTIFICATE_VARIABLES: [&str; 6] =
    ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "DENO_CERT", "GIT_SSL_CAINFO"];

/// Its keys never leave memory.
pub struct Authority {
    pub(super) url: Url,
    pub(super) tls: Arc<ServerConfig>,
    folder: TempDir,
}

impl Authority {
    pub fn new(url: &Url) -> Result<Self, Error> {
        Self::make(url)
            .map_err(|cause| Error::Unreachable(format!("cannot make a certificate for --intercept: {cause}")))
    }

    fn make(url: &Url) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut own, own_key) = (CertificateParams::default(), KeyPair::generate()?);
        own.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        own.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        own.distinguished_name.push(DnType::CommonName, "touchmove, for one run");
        let folder = tempfile::Builder::new().prefix("touchmove-").tempdir()?;
        std::fs::write(folder.path().join("authority.pem"), own.self_signed(&own_key)?.pem())?;
        std::fs::write(folder.path().join("preload.cjs"), NODE_PRELOAD)?;

        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let (mut site, site_key) = (CertificateParams::new([host.to_owned()])?, KeyPair::generate()?);
        site.use_authority_key_identifier_extension = true;
        site.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let certificate = site.signed_by(&site_key, &Issuer::new(own, own_key))?;
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which loopback can do without")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = ServerConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions()?;
        let key = PrivatePkcs8KeyDer::from(site_key.serialize_der());
        let tls = tls.with_no_client_auth().with_single_cert(vec![certificate.der().clone()], key.into())?;
        Ok(Self { url: url.clone(), tls: tls.into(), folder })
    }

    /// The variables that make common runtimes trust it, and use the proxy at `port`.
    pub(super) fn environment(&self, port: u16) -> Vec<(&'static str, String)> {
        let file = |name: &str| self.folder.path().join(name).display().to_string();
        let adding = |name, more: String| (name, format!("{} {more}", std::env::var(name).unwrap_or_default()));
        let proxies = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"];
        let java = ["http", "https"].map(|it| format!("-D{it}.proxyHost=127.0.0.1 -D{it}.proxyPort={port}")).join(" ");
        let mut variables = vec![adding("NODE_OPTIONS", format!("--require {:?}", file("preload.cjs")))];
        variables.push(adding("JAVA_TOOL_OPTIONS", java));
        variables.extend(proxies.map(|name| (name, format!("http://127.0.0.1:{port}"))));
        variables.extend(["NO_PROXY", "no_proxy"].map(|name| (name, "127.0.0.1,localhost,::1".into())));
        variables.extend(CERTIFICATE_VARIABLES.map(|name| (name, file("authority.pem"))));
        variables
    }
}
