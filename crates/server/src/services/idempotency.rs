//! Makes a thing once, however often its request is repeated.

use uuid::Uuid;

use crate::domain::{Code, Error, IdempotencyKey, Made, Result, Timestamp};
use crate::store::{EarlierUse, Store};

/// Awaits `make`, which must store `key` in the commit of its effect, and fail if that key is in use. For a request
/// that has been done before, it awaits `replay` instead, with the id of what was made.
pub(super) async fn once<T, Replay: Future<Output = Result<T>>>(
    store: &Store,
    key: Option<IdempotencyKey>,
    now: Timestamp,
    make: impl Future<Output = Result<T>>,
    replay: impl FnOnce(Uuid) -> Replay,
) -> Result<Made<T>> {
    let made = |value| Made { value, is_repeat: false };
    let Some(key) = key else { return make.await.map(made) };
    let earlier = match store.earlier_use(&key, now).await? {
        Some(earlier) => earlier,
        None => match make.await {
            Ok(value) => return Ok(made(value)),
            // A twin that overtook this request can cause any refusal, such as a taken name.
            Err(refusal) => store.earlier_use(&key, now).await?.ok_or(refusal)?,
        },
    };
    match earlier {
        EarlierUse::SameRequest { resource } => Ok(Made { value: replay(resource).await?, is_repeat: true }),
        EarlierUse::OtherRequest => Err(key_reused()),
    }
}

pub(super) fn key_reused() -> Error {
    Code::KeyReused.because("this Idempotency-Key was used for another request")
}
