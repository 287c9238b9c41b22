//! Who is in the model's seat. A fork opens its model only once a live call needs it.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use passlight_models::Model;
use passlight_trace::{Handover, Problem, Result, Setup, lock};
use tokio::sync::OnceCell;

use super::fallback::Fallbacks;
use super::{Gate, Stop};

/// Gets a model ready, which can mean a download.
#[async_trait]
pub trait Models: Send + Sync {
    async fn open(&self, spec: &str, base_url: Option<&str>) -> Result<Arc<dyn Model>>;
}

#[derive(Default)]
pub struct Seat {
    /// `None` for a bot that needs no model.
    pub taken_by: Option<Handover>,
    model: OnceCell<Arc<dyn Model>>,
    pub fallbacks: Mutex<Fallbacks>,
}

impl Seat {
    pub fn first(setup: &Setup, opened: Option<Arc<dyn Model>>) -> Self {
        let Setup { model, base_url, price, .. } = setup.clone();
        let taken_by = model.map(|model| Handover { model, base_url, price });
        Self { taken_by, model: OnceCell::new_with(opened), fallbacks: Mutex::default() }
    }
}

impl Gate<'_> {
    pub(super) fn seat(&self) -> Arc<Seat> {
        lock(&self.seat).clone()
    }

    pub(super) async fn model_in(&self, seat: &Seat) -> Result<Arc<dyn Model>, Stop> {
        let opening = seat.model.get_or_try_init(async || {
            let missing = || Problem::new("This lane has no model.", "Choose one.");
            let Handover { model, base_url, .. } = seat.taken_by.as_ref().ok_or_else(missing)?;
            self.models.open(model, base_url.as_deref()).await
        });
        Ok(self.unless_cancelled(opening).await??.clone())
    }

    /// If the new model cannot be opened, the old one stays.
    pub(super) async fn hand_over(&self, handover: Handover) -> Result<(), Stop> {
        let seat = Seat { taken_by: Some(handover.clone()), ..Seat::default() };
        self.model_in(&seat).await?;
        lock(&self.recorder).hand_over(handover)?;
        *lock(&self.seat) = Arc::new(seat);
        Ok(())
    }
}
