//! A socket that keeps the account online, and says when its list of matches may have changed.

use std::error::Error;
use std::time::Duration;

use futures_util::StreamExt;
use reqwest::{Method, header};
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tungstenite::handshake::client::generate_key;
use tungstenite::protocol::Role;

use super::api::{Api, pause};
use crate::cli::output::note;

/// The server pings every 15 s.
const SILENCE: Duration = Duration::from_secs(35);
const HANDSHAKE: Duration = Duration::from_secs(10);

/// Never returns.
pub async fn listen(api: &Api, changed: &Notify) {
    let mut is_lost = false;
    loop {
        if let Ok(Ok(mut socket)) = timeout(HANDSHAKE, open(api)).await {
            if is_lost {
                note("Connected again");
            }
            changed.notify_one();
            // It watches nothing, so each frame is an invitation or a start.
            while let Ok(Some(Ok(frame))) = timeout(SILENCE, socket.next()).await {
                if frame.is_text() {
                    changed.notify_one();
                }
            }
            note("Lost the server; trying again");
            is_lost = true;
        }
        // Without a socket, the list is still read.
        changed.notify_one();
        pause().await;
    }
}

async fn open(api: &Api) -> Result<WebSocketStream<reqwest::Upgraded>, Box<dyn Error + Send + Sync>> {
    let request = (api.request(Method::GET, "/ws"))
        .header(header::CONNECTION, "upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, generate_key());
    Ok(WebSocketStream::from_raw_socket(request.send().await?.upgrade().await?, Role::Client, None).await)
}
