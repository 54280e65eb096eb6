//! What we know about providers beyond Fermi's registry: where keys are made, how to test one, which model to start with.

/// What we know of a provider that Fermi's registry does not say.
pub struct ProviderInfo {
    pub id: &'static str,
    pub brand: &'static str,
    /// Where the user makes a key, or gets the local server.
    pub keys_page: &'static str,
    /// The cheapest GET that needs a valid key.
    pub check: &'static str,
    /// A wrong key is known to be refused there, so success needs no second opinion.
    pub check_is_proven: bool,
    /// A strong general model.
    pub recommended: &'static str,
}

const fn facts(
    id: &'static str,
    brand: &'static str,
    recommended: &'static str,
    keys_page: &'static str,
) -> ProviderInfo {
    ProviderInfo { id, brand, keys_page, check: "", check_is_proven: false, recommended }
}

impl ProviderInfo {
    const fn checked_at(mut self, url: &'static str) -> Self {
        self.check = url;
        self
    }

    const fn proven(mut self) -> Self {
        self.check_is_proven = true;
        self
    }
}

const ALIBABA: &str = "https://modelstudio.console.alibabacloud.com/?tab=playground#/api-key";
const BIGMODEL: &str = "https://open.bigmodel.cn/usercenter/apikeys";
const Z_AI: &str = "https://z.ai/manage-apikey/apikey-list";

static DIRECTORY: [ProviderInfo; 22] = [
    facts("anthropic", "Anthropic", "claude-opus-4-7", "https://console.anthropic.com/settings/keys")
        .checked_at("https://api.anthropic.com/v1/models")
        .proven(),
    facts("openai", "OpenAI", "gpt-5.5", "https://platform.openai.com/api-keys")
        .checked_at("https://api.openai.com/v1/models")
        .proven(),
    facts("openai-codex", "ChatGPT", "gpt-5.5", "https://chatgpt.com/pricing"),
    facts("copilot", "GitHub Copilot", "claude-sonnet-4.6", "https://github.com/settings/copilot"),
    facts("qwen", "Qwen", "qwen3.7-plus", "https://bailian.console.aliyun.com/?tab=model#/api-key")
        .checked_at("https://dashscope.aliyuncs.com/compatible-mode/v1/models"),
    facts("qwen-intl", "Qwen", "qwen3.7-plus", ALIBABA)
        .checked_at("https://dashscope-intl.aliyuncs.com/compatible-mode/v1/models"),
    facts("qwen-us", "Qwen", "qwen3.7-plus", ALIBABA)
        .checked_at("https://dashscope-us.aliyuncs.com/compatible-mode/v1/models"),
    facts("kimi", "Moonshot Kimi", "kimi-k2.6", "https://platform.moonshot.ai/console/api-keys")
        .checked_at("https://api.moonshot.ai/v1/users/me/balance")
        .proven(),
    facts("kimi-cn", "Moonshot Kimi", "kimi-k2.6", "https://platform.moonshot.cn/console/api-keys")
        .checked_at("https://api.moonshot.cn/v1/users/me/balance")
        .proven(),
    facts("kimi-code", "Moonshot Kimi", "kimi-k2.7-code", "https://www.kimi.com/code/console")
        .checked_at("https://api.kimi.com/coding/v1/usages")
        .proven(),
    facts(
        "minimax",
        "MiniMax",
        "MiniMax-M3",
        "https://platform.minimax.io/user-center/basic-information/interface-key",
    )
    .checked_at("https://api.minimax.io/anthropic/v1/models/MiniMax-M2.7"),
    facts(
        "minimax-cn",
        "MiniMax",
        "MiniMax-M3",
        "https://platform.minimaxi.com/user-center/basic-information/interface-key",
    )
    .checked_at("https://api.minimaxi.com/anthropic/v1/models/MiniMax-M2.7"),
    facts("glm", "Z.ai GLM", "glm-5.1", BIGMODEL).checked_at("https://open.bigmodel.cn/api/paas/v4/models"),
    facts("glm-intl", "Z.ai GLM", "glm-5.1", Z_AI).checked_at("https://api.z.ai/api/paas/v4/models"),
    facts("glm-code", "Z.ai GLM", "glm-5.2", BIGMODEL)
        .checked_at("https://open.bigmodel.cn/api/coding/paas/v4/models"),
    facts("glm-intl-code", "Z.ai GLM", "glm-5.2", Z_AI)
        .checked_at("https://api.z.ai/api/coding/paas/v4/models"),
    facts("deepseek", "DeepSeek", "deepseek-v4-pro", "https://platform.deepseek.com/api_keys")
        .checked_at("https://api.deepseek.com/user/balance")
        .proven(),
    facts("xiaomi", "Xiaomi MiMo", "mimo-v2.5-pro", "https://platform.xiaomimimo.com/#/console/api-keys")
        .checked_at("https://api.xiaomimimo.com/v1/models"),
    facts("ollama", "Ollama", "", "https://ollama.com/download"),
    facts("omlx", "oMLX", "", "https://github.com/jundot/omlx"),
    facts("lmstudio", "LM Studio", "", "https://lmstudio.ai/download"),
    facts("openrouter", "OpenRouter", "anthropic/claude-sonnet-4.6", "https://openrouter.ai/settings/keys")
        .checked_at("https://openrouter.ai/api/v1/key")
        .proven(),
];

/// None for a provider that the directory does not have, such as a custom one.
pub fn about(id: &str) -> Option<&'static ProviderInfo> {
    DIRECTORY.iter().find(|info| info.id == id)
}

/// The provider whose keys alone begin like this. A bare `sk-` is used by too many to tell.
pub fn suggested_by(key: &str) -> Option<&'static str> {
    const PREFIXES: [(&str, &str); 5] = [
        ("sk-ant-", "anthropic"),
        ("sk-or-", "openrouter"),
        ("sk-proj-", "openai"),
        ("sk-svcacct-", "openai"),
        ("sk-kimi-", "kimi-code"),
    ];
    PREFIXES.iter().find(|(prefix, _)| key.starts_with(prefix)).map(|(_, id)| *id)
}
