//! Describes the scenarios, bots and models that the user can choose from.

use passlight_engine::Bot;
use passlight_models::{Machine, slow_build_warning};
use passlight_net::PRESETS;
use passlight_trace::Result;

use super::Service;
use crate::api::Overview;
use crate::scenarios::descriptions::BotInfo;

impl Service {
    pub fn overview(&self) -> Result<Overview> {
        let settings = self.home.settings();
        let mut warnings = vec![
            self.library.saved().err(),
            settings.clone().err(),
            self.models.prices().err(),
            self.scenarios.own_folders().err(),
            self.scenarios.mcp.all().err(),
            slow_build_warning(),
        ];
        let mut providers = Vec::new();
        for preset in &PRESETS {
            warnings
                .push(self.models.provider(preset).map(|provider| providers.push(provider)).err());
        }
        let machine = Machine::this();
        Ok(Overview {
            scenarios: self.scenarios.infos()?,
            bots: Bot::ALL.map(BotInfo::from).into(),
            local_models: self.models.local.list(&machine),
            examples: self.library.examples()?,
            settings: settings.unwrap_or_default(),
            providers,
            keys: self.models.keys.saved(),
            search_key: self.scenarios.search_key()?,
            downloads: self.models.downloads(),
            machine,
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    /// Does the part of an overview that is done only once. A fault shows when that is asked for.
    pub fn get_ready(&self) {
        self.library.examples().ok();
        self.library.saved().ok();
    }
}
