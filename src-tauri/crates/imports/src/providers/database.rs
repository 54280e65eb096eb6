//! Reading another program's SQLite database without writing to it or beside it, even while that program runs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::error::At;
use base::platform::OS;
use base::{Result, bail, error};
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, OpenFlags, Row};
use serde_json::Value;
use url::Url;

const PATIENCE: Duration = Duration::from_secs(3);

/// The rows of each table as objects, all from one moment. A table that the database lacks has none.
pub(super) fn tables<const N: usize>(path: &Path, names: [&str; N]) -> Result<[Vec<Value>; N]> {
    let real = dunce::canonicalize(path).at(path)?;
    let Some(mut uri) = Url::from_file_path(&real).ok().filter(|_| real.is_file()) else {
        bail!("error.not_a_file", file = path);
    };
    let mut header = Vec::new();
    File::open(&real).and_then(|file| file.take(20).read_to_end(&mut header)).at(path)?;
    let has = |ending: &str| {
        let mut name = real.clone().into_os_string();
        name.push(ending);
        PathBuf::from(name).exists()
    };
    // Even a reader creates the write-ahead log and its index where they are missing, and leaves them there.
    let (uses_log, has_log, has_index) = (header.get(19) == Some(&2), has("-wal"), has("-shm"));
    let keeps_own_index = has_log && !has_index;
    uri.set_query(Some(&match (has_log, has_index) {
        (true, true) => "readonly_shm=1".to_owned(),
        (true, false) => format!("vfs={}", OS.sqlite_without_locks()),
        // A program that had it open would have a log, so the file holds everything.
        (false, _) if uses_log => "immutable=1".to_owned(),
        (false, _) => "mode=ro".to_owned(),
    }));
    read(&uri, keeps_own_index, names).map_err(|cause| match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => error!("relay.database_busy"),
        _ => error!("relay.database_damaged", file = path),
    })
}

fn read<const N: usize>(
    uri: &Url,
    keeps_own_index: bool,
    names: [&str; N],
) -> rusqlite::Result<[Vec<Value>; N]> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let mut connection = Connection::open_with_flags(uri.as_str(), flags)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if keeps_own_index {
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    }
    let moment = connection.transaction()?;
    let mut tables = names.map(|_| Vec::new());
    for (name, rows) in names.into_iter().zip(&mut tables) {
        if moment.prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?")?.exists([name])? {
            // Every column, since each version of the program has others.
            let mut query = moment.prepare(&format!("SELECT * FROM {name}"))?;
            *rows = query.query_map([], object)?.collect::<rusqlite::Result<_>>()?;
        }
    }
    Ok(tables)
}

fn object(row: &Row) -> rusqlite::Result<Value> {
    let field = |(index, name): (usize, &str)| {
        let value = match row.get_ref(index)? {
            ValueRef::Integer(number) => number.into(),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
            ValueRef::Null | ValueRef::Real(_) => Value::Null,
        };
        Ok((name.to_owned(), value))
    };
    row.as_ref().column_names().into_iter().enumerate().map(field).collect()
}
