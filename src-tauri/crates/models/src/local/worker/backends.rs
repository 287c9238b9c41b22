//! A packaged build has llama.cpp's arithmetic once for each kind of processor, as libraries.

use crate::local::Fallible;

/// Loads the fastest that this processor can run.
#[cfg(feature = "portable")]
pub fn load() -> Fallible<()> {
    // Left to itself, llama.cpp would also look in the working folder, which may be a stranger's.
    let program = std::env::current_exe()?.canonicalize()?;
    let folder = program.parent().and_then(|folder| folder.to_str()).unwrap_or_default();
    llama_cpp_2::llama_backend::load_backends_from_path(folder.as_ref());
    // SAFETY: it only reads a count.
    if unsafe { llama_cpp_sys_2::ggml_backend_dev_count() } == 0 {
        return Err("llama.cpp's libraries are missing, so install Passlight again".into());
    }
    Ok(())
}

/// Any other build has it linked in.
#[cfg(not(feature = "portable"))]
pub fn load() -> Fallible<()> {
    Ok(())
}
