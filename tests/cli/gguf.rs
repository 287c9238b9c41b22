//! GGUF files on disk: one that calls tools, and damaged ones.

use std::path::{Path, PathBuf};

use crate::{Home, Ran};

/// Two passes of the agent, on a prompt like the examples in `tool-calling.jinja`.
pub const SMALL_BILL: &[&str] = &[
    "--bot",
    "agent",
    "--prompt",
    "Split $80 among 4 people.",
    "--max-passes",
    "2",
    "--temperature",
    "0",
];

/// The one download that a test may make. It goes to the user's cache.
pub fn tiny_model(home: &Home) -> PathBuf {
    let mut download = home.command(&["models", "download", "local:tiny", "--json"]);
    let downloaded = Ran::of(download.env_remove("HF_HUB_OFFLINE"));
    downloaded.expect(0, "path").json()["path"].as_str().unwrap().into()
}

/// Where the value of a setting starts: after its name and four bytes for its type.
fn value_of(gguf: &[u8], setting: &str) -> usize {
    gguf.windows(setting.len()).position(|bytes| bytes == setting.as_bytes()).unwrap()
        + setting.len()
        + 4
}

/// The tiny model with another chat template.
fn with_template(tiny: &[u8], template: &str) -> Vec<u8> {
    let start = value_of(tiny, "tokenizer.chat_template");
    let old_length = u64::from_le_bytes(tiny[start..start + 8].try_into().unwrap()) as usize;
    // The weights must stay on a multiple of 32 bytes.
    let padding = old_length.wrapping_sub(template.len() + "{##}".len()) % 32;
    let template = format!("{template}{{#{}#}}", " ".repeat(padding));
    let length = (template.len() as u64).to_le_bytes();
    [&tiny[..start], &length, template.as_bytes(), &tiny[start + 8 + old_length..]].concat()
}

pub fn tool_calling_model(home: &Home) -> PathBuf {
    let (tiny, path) =
        (std::fs::read(tiny_model(home)).unwrap(), home.0.path().join("caller.gguf"));
    std::fs::write(&path, with_template(&tiny, include_str!("../fixtures/tool-calling.jinja")))
        .unwrap();
    path
}

fn expect_refusal(home: &Home, path: &Path, words: &str) {
    let spec = format!("local:{}", path.display());
    let ran = home.passlight(&["run", "bill", "--bot", "plain", "--model", &spec, "--json"]);
    assert_eq!(ran.expect(1, words).runs()[0]["status"], "failed");
}

#[test]
fn a_damaged_gguf_fails_the_run_and_not_the_app() {
    let home = Home::new();
    let (tiny, path) = (std::fs::read(tiny_model(&home)).unwrap(), home.0.path().join("m.gguf"));
    let with_count = |setting, count: u32| {
        let start = value_of(&tiny, setting);
        [&tiny[..start], &count.to_le_bytes(), &tiny[start + 4..]].concat()
    };
    let damaged: [(&dyn Fn() -> Vec<u8>, &str); 7] = [
        (&Vec::new, "is not a GGUF file"),
        (&|| b"<html>Sign in</html>".into(), "is not a GGUF file"),
        (&|| tiny[..1000].into(), "cannot be loaded"),
        (&|| tiny[..tiny.len() / 2].into(), "corrupted or incomplete"),
        (&|| with_count("llama.attention.head_count_kv", 0), "has wrong shape"),
        // This one makes llama.cpp abort.
        (&|| with_count("llama.block_count", 100_000), "cannot be loaded: GGML_ASSERT"),
        (&|| with_template(&tiny, "{% if %}"), "chat template fails"),
    ];
    for (bytes, words) in damaged {
        std::fs::write(&path, bytes()).unwrap();
        expect_refusal(&home, &path, words);
    }
    expect_refusal(&home, &home.0.path().join("missing.gguf"), "does not exist");
    expect_refusal(&home, home.0.path(), "is not a file");
}

#[test]
fn a_gguf_that_is_too_large_is_not_even_loaded_and_never_deleted() {
    let home = Home::new();
    let path = home.0.path().join("huge.gguf");
    std::fs::write(&path, "GGUF").unwrap();
    // The file is sparse, and takes no room.
    std::fs::File::options().write(true).open(&path).unwrap().set_len(8 << 40).unwrap();
    expect_refusal(&home, &path, "is too large: it needs about 8797.8 GB of memory");

    home.passlight(&["models", "delete", &format!("local:{}", path.display())])
        .expect(1, "your own file");
    assert!(path.exists());
}
