//! The order in which providers are offered, and the names by which Chinese users know them.

use base::Language;

use super::{Access, Provider};

/// Those that serve mainland China with no proxy.
const MAINLAND: [&str; 8] =
    ["deepseek", "qwen", "glm", "glm-code", "kimi-cn", "kimi-code", "minimax-cn", "xiaomi"];

/// The first word of an id, the brand, and the short name.
const CHINESE_NAMES: [(&str, &str, &str); 6] = [
    ("deepseek", "DeepSeek", "DeepSeek"),
    ("qwen", "通义千问", "通义千问"),
    ("glm", "智谱 GLM", "智谱 GLM"),
    ("kimi", "月之暗面 Kimi", "Kimi"),
    ("minimax", "MiniMax", "MiniMax"),
    ("xiaomi", "小米 MiMo", "小米 MiMo"),
];

/// The regions and plans that Fermi's names have in brackets.
const CHINESE_VARIANTS: [(&str, &str); 6] = [
    ("(China)", "（中国大陆）"),
    ("(Global)", "（国际）"),
    ("(Singapore)", "（新加坡）"),
    ("(US)", "（美国）"),
    ("(China Coding)", "（中国大陆，编程套餐）"),
    ("(Global Coding)", "（国际，编程套餐）"),
];

/// Sign-ins, keys, then local servers. In Chinese, all that can be reached from the mainland comes before those.
pub fn arrange(providers: &mut [Provider], language: Language) {
    providers.sort_by_key(|provider| {
        [Access::SignIn, Access::Key, Access::Local].map(|kind| provider.access != kind)
    });
    if language == Language::Chinese {
        providers.sort_by_key(|provider| {
            let place = MAINLAND.iter().position(|id| *id == provider.id);
            (place.unwrap_or(MAINLAND.len()), provider.access != Access::Local)
        });
        for provider in providers {
            if let Some((name, brand)) = in_chinese(provider) {
                (provider.name, provider.brand) = (name, brand.to_owned());
            }
        }
    }
}

impl Provider {
    /// What speakers of `language` call it.
    pub fn name_in(&self, language: Language) -> String {
        let chinese = in_chinese(self).filter(|_| language == Language::Chinese);
        chinese.map_or_else(|| self.name.clone(), |(name, _)| name)
    }
}

/// Its name and its brand.
fn in_chinese(provider: &Provider) -> Option<(String, &'static str)> {
    let family = provider.id.split('-').next().filter(|_| provider.access == Access::Key)?;
    let (_, brand, short) = CHINESE_NAMES.iter().find(|(own, ..)| *own == family)?;
    let name = match CHINESE_VARIANTS.iter().find(|(english, _)| provider.name.ends_with(english)) {
        Some((_, variant)) => format!("{short}{variant}"),
        None if provider.name == provider.brand => (*short).to_owned(),
        None => provider.name.clone(),
    };
    Some((name, brand))
}
