//! Answers an ACME authority that checks who runs a domain. In a cluster, it may ask any node.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use rustls_acme::ResolvesServerCertAcme;

pub trait RemoteChallenges: Send + Sync {
    fn answer(&self, token: String) -> BoxFuture<'_, Vec<String>>;
}

pub struct Challenges {
    /// Present on the node that orders certificates.
    pub(super) order: Mutex<Option<Arc<ResolvesServerCertAcme>>>,
    remote: Option<Arc<dyn RemoteChallenges>>,
}

impl Challenges {
    pub fn new(remote: Option<Arc<dyn RemoteChallenges>>) -> Self {
        Self { order: Mutex::default(), remote }
    }

    pub async fn answer(&self, token: &str) -> Option<String> {
        match self.answer_here(token) {
            Some(answer) => Some(answer),
            None => self.remote.as_ref()?.answer(token.to_owned()).await.pop(),
        }
    }

    pub fn answer_here(&self, token: &str) -> Option<String> {
        self.order.lock().as_ref()?.get_http_01_key_auth(token)
    }
}
