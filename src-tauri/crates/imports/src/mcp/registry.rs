//! Entries of the MCP registry. Each way to run one becomes a server in VS Code's shape, which the
//! converter then treats like any other.

use base::spelling::kebab;
use base::{Result, address, error, text};
use fermi::Report;
use files::jsonc::{entries, plain, strings};
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::convert::Converter;
use super::placeholders::Question;
use super::{Candidate, Verdict};

/// One page of search results, with the cursor of the next.
#[derive(Serialize, TS)]
pub struct RegistryPage {
    pub entries: Vec<RegistryEntry>,
    pub next: Option<String>,
}

/// A server in the MCP registry, and the ways to run it.
#[derive(Serialize, TS)]
pub struct RegistryEntry {
    pub name: String,
    pub title: String,
    pub description: String,
    pub version: String,
    pub website: Option<String>,
    pub deprecated: bool,
    /// Each with the kind of package or connection, best first.
    pub ways: Vec<(String, Candidate)>,
}

/// One page of the registry's reply.
pub fn read_page(report: &Report, page: &Value) -> Result<RegistryPage> {
    let listed = page["servers"].as_array().ok_or_else(|| error!("error.bad_reply"))?;
    let next = field(&page["metadata"], "nextCursor")
        .as_str()
        .filter(|cursor| !cursor.is_empty())
        .map(str::to_owned);
    Ok(RegistryPage { entries: listed.iter().filter_map(|item| entry(report, item)).collect(), next })
}

/// Older entries spell their keys in snake case.
fn field<'a>(object: &'a Value, name: &str) -> &'a Value {
    let is_it = |key: &String| key.replace('_', "").eq_ignore_ascii_case(name);
    entries(object).find(|(key, _)| is_it(key)).map_or(&Value::Null, |(_, value)| value)
}

fn list<'a>(object: &'a Value, name: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    field(object, name).as_array().into_iter().flatten()
}

fn entry(report: &Report, item: &Value) -> Option<RegistryEntry> {
    let (server, status) = (
        item.get("server").unwrap_or(item),
        &item["_meta"]["io.modelcontextprotocol.registry/official"]["status"],
    );
    let name = server["name"].as_str().filter(|_| status != "deleted")?;
    let short = kebab(name.rsplit('/').next()?);
    let short = if ["mcp", "server", "mcp-server"].contains(&short.as_str()) {
        kebab(name.split('/').next()?.rsplit('.').next()?)
    } else {
        short
    };
    let convert = |kind: String, build: &dyn Fn(&mut Inputs) -> Option<Value>| {
        let mut inputs = Inputs(Vec::new());
        let built = build(&mut inputs);
        let mut candidate = Converter { inputs: inputs.0, ..Converter::new(report) }
            .convert(&short, built.as_ref().unwrap_or_default());
        if built.is_none() {
            candidate.notes = vec![text!("import.package_kind", name = kind)];
        }
        (kind, candidate)
    };
    let packages = list(server, "packages")
        .map(|package| convert(plain(field(package, "registryType")), &|inputs| inputs.package(package)));
    let remotes = list(server, "remotes")
        .map(|remote| convert(plain(&remote["type"]), &|inputs| Some(inputs.remote(remote))));
    let mut ways: Vec<_> = packages.chain(remotes).collect();
    ways.sort_by_key(|(_, candidate)| candidate.verdict == Verdict::Impossible);
    Some(RegistryEntry {
        name: name.to_owned(),
        title: server["title"].as_str().unwrap_or(&short).to_owned(),
        description: plain(&server["description"]),
        version: plain(&server["version"]),
        website: server["repository"]["url"]
            .as_str()
            .filter(|url| address::is_web_address(url))
            .map(str::to_owned),
        deprecated: status == "deprecated",
        ways,
    })
}

/// The questions of one way to run a server, gathered while its entry is built.
struct Inputs(Vec<Question>);

impl Inputs {
    fn ask(&mut self, label: &str, input: &Value, required: bool) -> String {
        let question = Question {
            id: self.0.len().to_string(),
            label: label.to_owned(),
            description: plain(&input["description"]),
            default: plain(&input["default"]),
            choices: if input["format"] == "boolean" {
                vec!["true".into(), "false".into()]
            } else {
                strings(&input["choices"])
            },
            required: required || field(input, "isRequired") == true,
            hidden: field(input, "isSecret") == true,
            ..Question::default()
        };
        self.0.push_mut(question).slot()
    }

    /// `text` with a question for each `{variable}` that `holder` describes.
    fn fill(&mut self, text: &str, holder: &Value, required: bool) -> String {
        let first = self.0.len();
        let filled = entries(&holder["variables"]).fold(text.to_owned(), |text, (name, input)| {
            let braced = format!("{{{name}}}");
            if text.contains(&braced) {
                text.replace(&braced, &self.ask(name, input, required))
            } else {
                text
            }
        });
        self.0[first..].iter_mut().for_each(|question| question.hidden |= field(holder, "isSecret") == true);
        filled
    }

    fn value(&mut self, input: &Value) -> String {
        let label = input["name"].as_str().or(field(input, "valueHint").as_str()).unwrap_or("argument");
        let Some(value) = input["value"].as_str() else { return self.ask(label, input, false) };
        // A placeholder that the entry does not describe is still the user's to fill.
        let is_undescribed = value.ends_with('}') && input["variables"].is_null();
        match value.split_once('{') {
            Some((lead, _)) if is_undescribed && !lead.ends_with('$') => {
                format!("{lead}{}", self.ask(label, input, false))
            }
            _ => self.fill(value, input, field(input, "isRequired") == true),
        }
    }

    fn by_name<'a>(&mut self, inputs: impl Iterator<Item = &'a Value>) -> Value {
        inputs.map(|input| (plain(&input["name"]), self.value(input))).collect()
    }

    fn arguments<'a>(&mut self, arguments: impl Iterator<Item = &'a Value>) -> Vec<String> {
        let words = |argument: &Value| {
            let flag = argument["name"].as_str().filter(|_| argument["type"] == "named").map(str::to_owned);
            let takes_value = ["value", "default", "valueHint", "description", "format"]
                .iter()
                .any(|name| !field(argument, name).is_null());
            let first = self.0.len();
            let value = (flag.is_none() || takes_value).then(|| self.value(argument));
            self.0[first..].iter_mut().for_each(|question| question.flag.clone_from(&flag));
            flag.into_iter().chain(value).collect::<Vec<_>>()
        };
        arguments.flat_map(words).collect()
    }

    fn remote(&mut self, remote: &Value) -> Value {
        json!({ "type": remote["type"], "url": self.fill(&plain(&remote["url"]), remote, true), "headers": self.by_name(list(remote, "headers")) })
    }

    /// `None` for a package that Fermi cannot start over stdio.
    fn package(&mut self, package: &Value) -> Option<Value> {
        package["transport"]["type"].as_str().is_none_or(|transport| transport == "stdio").then_some(())?;
        let (identifier, version) = (plain(&package["identifier"]), plain(&package["version"]));
        let pinned = |mark: &str| {
            if version.is_empty() { identifier.clone() } else { format!("{identifier}{mark}{version}") }
        };
        let env = self.by_name(list(package, "environmentVariables"));
        let (launcher, what): (&[&str], Vec<String>) = match field(package, "registryType").as_str()? {
            "npm" => (&["npx", "-y"], vec![pinned("@")]),
            "pypi" => (&["uvx"], vec![pinned("@")]),
            "nuget" => (&["dnx"], vec![pinned("@"), "--yes".into()]),
            "oci" => {
                let image = if identifier.rsplit('/').next()?.contains([':', '@']) {
                    identifier.clone()
                } else {
                    pinned(":")
                };
                (
                    &["docker", "run", "-i", "--rm"],
                    entries(&env).flat_map(|(name, _)| ["-e".into(), name.clone()]).chain([image]).collect(),
                )
            }
            _ => return None,
        };
        let mut words: Vec<String> = launcher.iter().map(|&word| word.to_owned()).collect();
        words.extend(
            self.arguments(list(package, "runtimeArguments"))
                .into_iter()
                .filter(|word| !launcher.contains(&word.as_str())),
        );
        words.extend(what);
        words.extend(self.arguments(list(package, "packageArguments")));
        Some(json!({ "command": words, "env": env }))
    }
}
