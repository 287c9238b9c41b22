//! Long JSON is stored compressed, as zlib. Short JSON stays text, since it would gain little.

use std::cell::RefCell;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use flate2::{Compress, Compression, FlushCompress, Status};
use rusqlite::ToSql;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};

const SHORTEST_TO_PACK: usize = 512;

thread_local! {
    /// To make one takes longer than to use it. Level 1 would not shorten words that never repeat.
    static PACKER: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(2), true));
}

pub struct Packed<'a>(pub &'a str);

pub struct Unpacked(pub String);

impl ToSql for Packed<'_> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(pack(self.0).map_or(self.0.into(), ToSqlOutput::from))
    }
}

impl FromSql for Unpacked {
    fn column_result(stored: ValueRef) -> FromSqlResult<Self> {
        let ValueRef::Blob(bytes) = stored else { return String::column_result(stored).map(Self) };
        let mut text = String::with_capacity(bytes.len() * 4);
        ZlibDecoder::new(bytes).read_to_string(&mut text).map_err(FromSqlError::other)?;
        Ok(Self(text))
    }
}

/// `None` if it would come out no shorter.
fn pack(text: &str) -> Option<Vec<u8>> {
    if text.len() < SHORTEST_TO_PACK {
        return None;
    }
    PACKER.with_borrow_mut(|packer| {
        packer.reset();
        let mut bytes = Vec::with_capacity(text.len());
        let status =
            packer.compress_vec(text.as_bytes(), &mut bytes, FlushCompress::Finish).ok()?;
        (status == Status::StreamEnd).then_some(bytes)
    })
}

#[cfg(test)]
mod tests {
    use rusqlite::Connection;

    use super::*;

    #[test]
    fn any_text_comes_back_and_damage_is_noticed() {
        let db = Connection::open_in_memory().unwrap();
        for (text, stored_as) in [("\"é\"".into(), "text"), ("\"é\0\" ".repeat(500), "blob")] {
            let found =
                db.query_row("SELECT ?1, typeof(?1)", [Packed(&text)], |row| row.try_into());
            let (Unpacked(back), kind): (_, String) = found.unwrap();
            assert_eq!((back, kind.as_str()), (text, stored_as));
        }
        let whole = pack(&"tide ".repeat(500)).unwrap();
        assert!(Unpacked::column_result(ValueRef::Blob(&whole[..whole.len() - 6])).is_err());
    }
}
