//! Lets a stopping server wait for its clients.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

#[derive(Default)]
pub struct Shutdown {
    /// Cancelled when the server starts to stop.
    pub stopping: CancellationToken,
    /// HTTP connections, and the sockets that they become.
    pub connections: TaskTracker,
}
