//! Every message that the code names exists in both languages, and every message is used.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base::Language;
use fermi::hooks::events::EVENTS;
use fermi::settings::table::{Group, SETTINGS, ValueKind};
use files::Content;
use regex::Regex;

fn source() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["src-tauri/crates", "src-tauri/src", "ui/src"]
        .map(|folder| Content::read(&root.join(folder)).unwrap().unwrap());
    folders
        .iter()
        .flat_map(|folder| folder.leaves(&root))
        .map(|(_, file)| String::from_utf8_lossy(file.bytes().unwrap()))
        .collect()
}

#[test]
fn both_languages_have_every_message_with_the_same_blanks() {
    let slot = Regex::new(r"\{([a-z_]+)\}").unwrap();
    let blanks = |language: Language| -> BTreeMap<&str, BTreeSet<String>> {
        let messages =
            language.messages().into_iter().inspect(|(key, words)| assert!(!words.is_empty(), "{key}"));
        messages
            .map(|(key, words)| (key, slot.captures_iter(words).map(|found| found[1].to_owned()).collect()))
            .collect()
    };
    let chinese = blanks(Language::Chinese);
    blanks(Language::English).iter().for_each(|(key, english)| assert_eq!(*english, chinese[key], "{key}"));

    let english = Language::English.messages();
    let is_untranslated = |(key, words): &(&str, &str)| {
        english[key] == *words && slot.replace_all(words, "").contains(char::is_alphabetic)
    };
    assert_eq!(Language::Chinese.messages().into_iter().filter(is_untranslated).collect::<Vec<_>>(), []);
}

#[test]
fn every_message_has_a_use() {
    let (messages, source) = (Language::English.messages(), source());
    let namespaces: BTreeSet<&str> = messages.keys().filter_map(|key| key.split('.').next()).collect();
    let literal = Regex::new(r#""(([a-z]+)\.[a-z0-9_.]+)""#).unwrap();
    let named = literal
        .captures_iter(&source)
        .filter(|found| namespaces.contains(&found[2]))
        .map(|found| found.get(1).unwrap().as_str());
    let named: BTreeSet<&str> = named.collect();

    // A key that is put together, as in `layer.${layer}`, may be any that fits its pattern.
    let built = Regex::new(r#"["`]((?:[a-z]+\.[a-z_.]*\$?\{[^}]*\}|\$\{area\}\.)[^"`]*)["`]"#).unwrap();
    let blank = Regex::new(r"\$?\{[^}]*\}").unwrap();
    let mut patterns: Vec<String> =
        built.captures_iter(&source).map(|found| blank.replace_all(&found[1], ".+").into_owned()).collect();
    let prefix = Regex::new(r#"&\["((?:[a-z]+\.)+)", "#).unwrap();
    patterns.extend(prefix.captures_iter(&source).map(|found| format!("{}.+", &found[1])));
    let fits = Regex::new(&format!("^({})$", patterns.join("|"))).unwrap();
    assert_eq!(
        messages.keys().filter(|key| !named.contains(*key) && !fits.is_match(key)).collect::<Vec<_>>(),
        [&""; 0],
        "unused"
    );
}

#[test]
fn every_setting_and_event_has_its_words() {
    let mut keys: Vec<String> = EVENTS
        .iter()
        .flat_map(|event| [format!("event.{}", event.name), format!("event.{}.help", event.name)])
        .collect();
    for setting in &SETTINGS {
        keys.push(format!("setting.{}", setting.key));
        if setting.group != Group::Hidden {
            keys.extend([
                format!("setting.{}.help", setting.key),
                format!("group.{}", serde_json::json!(setting.group).as_str().unwrap()),
            ]);
        }
        if let ValueKind::Choice(words) = setting.kind {
            keys.extend(words.iter().map(|word| format!("value.{}.{word}", setting.key)));
        }
    }
    let messages = Language::English.messages();
    keys.retain(|key| !messages.contains_key(key.as_str()));
    assert_eq!(keys, [""; 0]);
}

/// History stores keys, so each that a release could store must keep its words.
#[test]
fn the_messages_that_released_history_names_are_kept() {
    let messages = Language::English.messages();
    let released = include_str!("../fixtures/version-1/message-keys.txt").lines();
    assert_eq!(released.filter(|key| !messages.contains_key(key)).collect::<Vec<_>>(), [""; 0]);
}

/// The glossary in `docs/architecture.md` has the word to use for each.
#[test]
fn no_message_has_a_second_word_for_a_thing() {
    let banned = Regex::new(r"(?i)helper|sub-?agent|agent template|子智能体|助手|全部项目").unwrap();
    let messages = [Language::English, Language::Chinese].into_iter().flat_map(Language::messages);
    assert_eq!(messages.filter(|(_, words)| banned.is_match(words)).collect::<Vec<_>>(), []);
}

#[test]
fn chinese_has_full_width_punctuation_and_spaces_around_latin_text() {
    let cramped = Regex::new(r"\p{sc=Han}[A-Za-z0-9,;?!(]|[A-Za-z0-9,;?!)]\p{sc=Han}").unwrap();
    let messages = Language::Chinese.messages().into_iter();
    assert_eq!(messages.filter(|(_, words)| cramped.is_match(words)).collect::<Vec<_>>(), []);
}
