//! Answers `--version` as Fermi does. Otherwise it repeats its input until that ends.

use std::io;

fn main() -> io::Result<()> {
    if std::env::args().any(|argument| argument == "--version") {
        println!("0.4.0");
    } else {
        io::copy(&mut io::stdin(), &mut io::stdout())?;
    }
    Ok(())
}
