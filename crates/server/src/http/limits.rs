//! Fixed bounds on a request.

use std::time::Duration;

pub const BODY_BYTES: usize = 64 * 1024;
pub const PGN_BYTES: usize = 5 * 1024 * 1024;
pub const FRAME_BYTES: usize = 16 * 1024;
pub const HEADER_BYTES: usize = 32 * 1024;
/// For a request's headers, and then again for its body.
pub const READ_TIMEOUT: Duration = Duration::from_secs(30);

/// For a client to read any more of a reply.
pub const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
