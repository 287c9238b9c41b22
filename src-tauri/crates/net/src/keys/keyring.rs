//! The operating system's keyring. Each secret is filed under what it is for, such as an origin.

use keyring::{Entry, Error};
use tokio::sync::oneshot;

use crate::http::env_var;

const SERVICE: &str = "Passlight";

/// Why the keyring cannot be used, as the end of a sentence.
pub type Reason = String;

pub async fn read(origin: &str) -> Result<Option<String>, Reason> {
    with_entry(origin, |entry| entry.get_password()).await
}

pub async fn write(origin: &str, secret: String) -> Result<(), Reason> {
    with_entry(origin, move |entry| entry.set_password(&secret)).await.map(drop)
}

pub async fn delete(origin: &str) -> Result<(), Reason> {
    with_entry(origin, |entry| entry.delete_credential()).await.map(drop)
}

/// `None` if there is no such entry.
async fn with_entry<T: Send + 'static>(
    origin: &str,
    work: impl FnOnce(Entry) -> keyring::Result<T> + Send + 'static,
) -> Result<Option<T>, Reason> {
    if env_var("PASSLIGHT_KEYRING").is_some_and(|value| value == "off") {
        return Err("PASSLIGHT_KEYRING is off".into());
    }
    // A locked keyring waits for the user. On a thread of its own, that cannot hold up an exit.
    let (origin, (done, result)) = (origin.to_owned(), oneshot::channel());
    std::thread::spawn(move || done.send(Entry::new(SERVICE, &origin).and_then(work)).ok());
    match result.await.map_err(|_| "the keyring did not answer")? {
        Ok(value) => Ok(Some(value)),
        Err(Error::NoEntry) => Ok(None),
        Err(Error::NoDefaultStore) => Err("this computer has no keyring service".into()),
        Err(error) => Err(format!("the keyring is locked or failing ({error})")),
    }
}
