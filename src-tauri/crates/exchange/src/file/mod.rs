//! From a file's bytes to its JSON records, whatever its name, compression and encoding.

mod archive;
pub mod companions;
pub mod pile;
pub mod records;
mod repair;

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use passlight_trace::{Problem, text};
use walkdir::WalkDir;

pub use self::archive::each_entry;

/// After decompression.
pub const LARGEST_FILE: u64 = 2_000_000_000;
const ENOUGH_TO_TELL: u64 = 4096;

pub enum Content<'a> {
    Text(Box<dyn Read + 'a>),
    Protobuf(Box<dyn Read + 'a>),
    Zip(Box<dyn Read + 'a>),
}

/// The file itself, or all files in the folder and below it, by name. Hidden ones are left out.
pub fn files_in(path: &Path) -> Vec<Result<PathBuf, Problem>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().to_string_lossy().starts_with('.')
                && !companions::is_bookkeeping(entry.path())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.path().is_file().then(|| Ok(entry.into_path())),
        Err(error) => Some(Err(Problem::new(format!("{error}."), "Check that you may read it."))),
    });
    let mut files: Vec<_> = files.collect();
    if files.is_empty() {
        files.push(Err(Problem::new("The folder has no files.", "Choose one with traces in it.")));
    }
    files
}

pub fn content<'a>(bytes: impl Read + 'a, size: &'a Size) -> io::Result<Content<'a>> {
    let (start, bytes) = peek(bytes)?;
    let (start, bytes) = match start.as_slice() {
        [0x1f, 0x8b, ..] => peek(MultiGzDecoder::new(bytes))?,
        [0x28, 0xb5, 0x2f, 0xfd, ..] => peek(archive::unzstd(bytes, size)?)?,
        _ => (start, bytes),
    };
    Ok(match start.as_slice() {
        [b'P', b'K', 3, 4, ..] => Content::Zip(bytes),
        // The tags of an OTLP request's first fields. No JSON has the second, unless it is UTF-16.
        [0x0a, rest @ ..] if rest.contains(&0x12) && !matches!(rest, [0, _, 0, ..]) => {
            Content::Protobuf(Box::new(size.limit(bytes)))
        }
        _ => Content::Text(Box::new(text::decoding(size.limit(bytes), &start))),
    })
}

pub fn buffered<'a>(bytes: impl Read + 'a) -> impl BufRead + 'a {
    BufReader::with_capacity(1 << 18, bytes)
}

fn peek<'a>(mut bytes: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(ENOUGH_TO_TELL).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// How much one file has unpacked to so far.
#[derive(Default)]
pub struct Size(Cell<u64>);

impl Size {
    pub fn limit<'a>(&'a self, bytes: impl Read + 'a) -> impl Read + 'a {
        Watched(bytes, |more| {
            self.0.set(self.0.get() + more);
            if self.0.get() > LARGEST_FILE { Err(io::Error::other(too_large())) } else { Ok(()) }
        })
    }
}

/// Tells a function how many bytes each read has given. That can stop the reading with an error.
pub struct Watched<R, F>(pub R, pub F);

impl<R: Read, F: FnMut(u64) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1(count as u64).map(|()| count)
    }
}

pub fn too_large() -> Problem {
    Problem::new("It holds more than 2 GB, which is the limit for one file.", "Split it.")
}

pub fn unreadable(error: io::Error) -> Problem {
    error.downcast::<Problem>().unwrap_or_else(|error| {
        let remedy = match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
                "Check its path, and that you may read it."
            }
            _ => "If it is compressed, it may be damaged or incomplete: copy it again.",
        };
        Problem::new(format!("It cannot be read: {error}."), remedy)
    })
}
