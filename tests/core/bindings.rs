//! The window's types are generated from the core's. `UPDATE_BINDINGS=1 cargo test bindings` rewrites them.

use std::collections::BTreeMap;

use api::Notice;
use api::calls::{Replies, Request};
use ts_rs::{Config, TS, TypeVisitor};

const IMPORTS: &str = "import type { MessageKey } from \"./lib/messages\";\n";

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            match self.1.insert(T::ident(&self.0), T::decl(&self.0)) {
                Some(earlier) => assert_eq!(earlier, T::decl(&self.0), "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
    }
}

#[test]
fn bindings_match_the_rust_types() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<Request>();
    found.visit::<Replies>();
    found.visit::<Notice>();
    let declarations: String =
        found.1.values().map(|declaration| format!("\nexport {declaration}\n")).collect();
    let generated =
        format!("// Generated from the Rust types by the `bindings` test.\n{IMPORTS}{declarations}");
    let generated: String = generated.lines().map(|line| format!("{}\n", line.trim_end())).collect();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/bindings.ts");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(generated.lines()), "run UPDATE_BINDINGS=1 cargo test bindings");
}
