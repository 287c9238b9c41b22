//! Reads the entries of a zip file.

use std::io::{self, BufRead, BufReader, Read, Seek};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use passlight_trace::{Problem, Result};
use ruzstd::decoding::StreamingDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::{Size, unreadable};

/// Visits the entries that have a `rank`, in that order.
pub fn each_entry<K: Ord>(
    bytes: impl Read,
    size: &Size,
    rank: impl Fn(&str) -> Option<K>,
    mut visit: impl FnMut(&mut dyn Read) -> Result<()>,
) -> Result<()> {
    // A zip file has its index at the end.
    let mut copy = tempfile::spooled_tempfile(32 << 20);
    io::copy(&mut Size::default().limit(bytes), &mut copy)
        .and_then(|_| copy.rewind())
        .map_err(unreadable)?;
    let mut archive = ZipArchive::new(copy).map_err(damaged)?;
    let names = archive
        .file_names()
        .enumerate()
        .filter_map(|(index, name)| Some((index, name.ok()?.into_owned())));
    let mut entries: Vec<_> =
        names.filter_map(|(index, name)| Some((rank(&name)?, index, name))).collect();
    entries.sort();

    for (_, index, name) in entries {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        let checksum = entry.crc32();
        let unpacked: Box<dyn Read> = match entry.compression() {
            method if method == CompressionMethod::STORE => Box::new(entry),
            method if method == CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry)),
            method if method == CompressionMethod::ZSTD => {
                Box::new(unzstd(entry, size).map_err(unreadable)?)
            }
            _ => return Err(damaged(format!("{name} is compressed in an unknown way"))),
        };
        let mut unpacked = CrcReader::new(size.limit(unpacked));
        visit(&mut unpacked).map_err(|problem| problem.about(&name))?;
        if unpacked.crc().sum() != checksum {
            return Err(damaged(format!("{name} does not match its checksum")));
        }
    }
    Ok(())
}

/// A large entry has several frames.
pub fn unzstd(packed: impl Read, size: &Size) -> io::Result<impl Read + 'static> {
    let (mut packed, mut unpacked) = (BufReader::new(packed), tempfile::spooled_tempfile(32 << 20));
    let size = Size(size.0.clone());
    while !packed.fill_buf()?.is_empty() {
        let frame = StreamingDecoder::new(&mut packed).map_err(io::Error::other)?;
        io::copy(&mut size.limit(frame), &mut unpacked)?;
    }
    unpacked.rewind().map(|()| unpacked)
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("The zip file cannot be unpacked: {cause}."), "Copy it again.")
}
