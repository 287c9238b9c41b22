//! Describes the scenarios, bots and models that the user can choose from.

use passlight_engine::Bot;
use passlight_models::{Machine, PRESETS, Preset, slow_build_warning};
use passlight_trace::Result;

use crate::Service;
use crate::api::{BotInfo, Overview, Provider};

impl Service {
    pub fn overview(&self) -> Result<Overview> {
        let settings = self.settings();
        let mut warnings = vec![
            self.library().err(),
            settings.clone().err(),
            self.prices().err(),
            self.own_folders().err(),
            self.mcp_servers().err(),
            slow_build_warning(),
        ];
        let mut providers = Vec::new();
        for preset in &PRESETS {
            warnings.push(self.provider(preset).map(|provider| providers.push(provider)).err());
        }
        let machine = Machine::this();
        Ok(Overview {
            scenarios: self.scenario_infos()?,
            bots: Bot::ALL.map(BotInfo::from).into(),
            local_models: self.local_models.list(&machine),
            examples: self.examples()?,
            settings: settings.unwrap_or_default(),
            providers,
            keys: self.keys.saved(),
            search_key: self.search_key()?,
            downloads: self.downloads(),
            machine,
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    /// Does the part of an overview that is done only once. A fault shows when that is asked for.
    pub fn get_ready(&self) {
        self.examples().ok();
        self.library().ok();
    }

    pub fn provider(&self, preset: &Preset) -> Result<Provider> {
        let address = preset.address()?;
        Ok(Provider {
            id: preset.id.into(),
            title: preset.title.into(),
            api: preset.api,
            base_url: address.base_url(),
            hosted: preset.is_hosted(),
            key_variable: preset.key_variable.map(Into::into),
            help: preset.help.into(),
            key: self.keys.place(&address),
        })
    }
}
