//! The page's way to the service: one command in, one channel out.

use std::sync::{Arc, Mutex};

use passlight_service::Service;
use passlight_service::api::{Answer, Command, Update};
use passlight_trace::{Problem, lock};
use tauri::State;
use tauri::async_runtime::{self, JoinHandle};
use tauri::ipc::Channel;

/// The task that feeds the page. A page that reloads replaces it.
#[derive(Default)]
pub struct Feeder(Mutex<Option<JoinHandle<()>>>);

#[tauri::command]
pub async fn call(service: State<'_, Arc<Service>>, command: Command) -> Result<Answer, Problem> {
    service.call(command).await
}

#[tauri::command]
pub fn listen(service: State<Arc<Service>>, feeder: State<Feeder>, channel: Channel<Vec<Update>>) {
    let mut feed = service.listen();
    let task =
        async_runtime::spawn(async move { while channel.send(feed.next().await).is_ok() {} });
    if let Some(earlier) = lock(&feeder.0).replace(task) {
        earlier.abort();
    }
}
