//! Skills from a GitHub repository or one of its folders, fetched as a zip so that no git is needed.

use std::path::PathBuf;

use base::error::At;
use base::{Result, bail, error};
use fermi::skills::file::FILE_NAME;
use files::content::Allowance;
use imports::skills::SkillOffer;
use imports::skills::archive::{self, Source};
use reqwest::Method;
use url::Url;

use crate::download::Download;
use crate::net::{self, Net};
use crate::progress::Reporter;

const ARCHIVES: &str = "https://codeload.github.com";

struct Location {
    owner: String,
    repository: String,
    /// A branch and then a path, with nothing to say where one ends.
    rest: Vec<String>,
}

fn locate(typed: &str) -> Option<Location> {
    let typed = typed.trim().replace("git@github.com:", "");
    let path = typed.split(['?', '#']).next()?.trim_start_matches("https://").trim_start_matches("http://");
    let path = path.trim_start_matches("www.").trim_start_matches("github.com/");
    let decoded = |part: &str| {
        // The decoder is one for forms, where these three signs have a meaning.
        let escaped = part.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
        url::form_urlencoded::parse(escaped.as_bytes()).map(|(part, _)| part.into_owned()).collect()
    };
    let parts: Vec<String> =
        path.split('/').filter(|part| !part.is_empty() && *part != FILE_NAME).map(decoded).collect();
    let is_word =
        |word: &str, extra: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c));
    let rest = match parts.get(2..)? {
        [] => Vec::new(),
        [view, rest @ ..]
            if ["tree", "blob"].contains(&view.as_str()) && !rest.iter().any(|part| part == "..") =>
        {
            rest.to_vec()
        }
        _ => return None,
    };
    let (owner, repository) = (parts[0].clone(), parts[1].trim_end_matches(".git").to_owned());
    (is_word(&owner, "-_") && is_word(&repository, "-_.")).then_some(Location { owner, repository, rest })
}

/// Downloads the GitHub repository that `typed` names, and finds its skills.
pub async fn offers(net: &Net, typed: &str, report: Reporter<'_>) -> Result<Vec<SkillOffer>> {
    let Location { owner, repository, rest } = locate(typed).ok_or_else(|| error!("error.not_github"))?;
    for branch_parts in rest.len().min(1)..=rest.len().min(3) {
        let (branch, subfolder) = rest.split_at(branch_parts);
        let branch = if branch.is_empty() { "HEAD".to_owned() } else { branch.join("/") };
        let mut url = Url::parse(ARCHIVES).expect("a valid address");
        url.path_segments_mut()
            .expect("it has a host")
            .extend([owner.as_str(), repository.as_str(), "zip"])
            .extend(branch.split('/'));
        let response = net::in_time(net.request(Method::GET, url.as_str()).send()).await?;
        match response.status().as_u16() {
            200 => {}
            404 => continue,
            status => return Err(net::refusal(status)),
        }
        let name = format!("github.com/{owner}/{repository}");
        let shown = PathBuf::from(&name);
        let file = tempfile::NamedTempFile::new().at(&shown)?;
        let download = Download { response, name: &name, most_bytes: Allowance::default().bytes };
        download.save(file.as_file(), &shown, report).await?;
        let offers = archive::offers(
            file.path(),
            &Source { shown, name: repository, subfolder: Some(subfolder.iter().collect()) },
        )?;
        return if offers.is_empty() { bail!("error.no_skills") } else { Ok(offers) };
    }
    bail!("error.no_repository")
}
