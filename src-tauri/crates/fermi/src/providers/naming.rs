//! The names and ids of custom providers. A project's shared files name a provider by its id, so the same name
//! must give the same id on every computer.

use base::digest::digest;
use base::spelling::kebab;
use base::{Result, bail};
use serde_json::Value;

use super::Providers;
use super::endpoint::is_reserved;

fn folded(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Providers {
    /// Refuses a name that a connected provider other than `own_id` has.
    pub fn check_name(&self, name: &str, own_id: Option<&str>) -> Result<()> {
        if name.trim().is_empty() {
            bail!("error.name_needed");
        }
        let mut others = self.listed().filter(|other| Some(other.id.as_str()) != own_id);
        match others.find(|other| folded(&other.name) == folded(name)) {
            Some(other) => bail!("error.name_taken", name = other.name),
            None => Ok(()),
        }
    }

    /// The id that `name` gives, whether or not it is free.
    pub fn id_for(&self, name: &str) -> String {
        let (letters, mark) = (kebab(name), digest(folded(name).as_bytes()));
        match letters.as_str() {
            "" => format!("custom-{}", &mark[..6]),
            // The letters alone would not tell 公司 API from 个人 API.
            _ if !name.is_ascii() => format!("{letters}-{}", &mark[..6]),
            _ if is_reserved(&letters, &self.catalog) => format!("{letters}-2"),
            _ => letters,
        }
    }

    /// The id of a new provider called `name`. `written` is the `providers` of the settings.
    pub fn new_id(&self, name: &str, written: &Value) -> Result<String> {
        self.check_name(name, None)?;
        let id = self.id_for(name);
        if written.get(&id).is_some() {
            bail!("error.name_alike", name = self.get(&id).map_or(&id, |other| &other.name));
        }
        Ok(id)
    }
}
