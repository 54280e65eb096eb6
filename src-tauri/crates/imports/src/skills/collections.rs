//! Well-known collections of skills on GitHub.

use base::{Text, text};
use serde::Serialize;
use ts_rs::TS;

/// A collection that can be browsed with one click.
#[derive(Serialize, TS)]
pub struct SkillCollection {
    pub title: &'static str,
    pub summary: Text,
    pub url: String,
}

/// Each keeps its skills in `skills/`, away from its templates and tests.
pub fn all() -> Vec<SkillCollection> {
    let collection = |title, repository: &str, summary| SkillCollection {
        title,
        summary,
        url: format!("https://github.com/{repository}/tree/HEAD/skills"),
    };
    vec![
        collection("Anthropic", "anthropics/skills", text!("skills.collection.anthropic")),
        collection("Superpowers", "obra/superpowers", text!("skills.collection.superpowers")),
        collection("Vercel", "vercel-labs/agent-skills", text!("skills.collection.vercel")),
    ]
}
