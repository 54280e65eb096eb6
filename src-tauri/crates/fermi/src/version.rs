//! The version of Fermi that this app describes.

/// The version whose behaviour this app describes.
pub const MODELLED_VERSION: &str = "0.3.15";

/// Major, minor and patch; a prerelease counts as its release.
pub fn version_numbers(version: &str) -> Vec<u64> {
    version
        .trim()
        .trim_start_matches('v')
        .split(['.', '-', '+'])
        .take(3)
        .map(|part| part.parse().unwrap_or(0))
        .collect()
}
