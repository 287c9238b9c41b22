//! The worker's side: load the model, then carry out orders until the app goes away.

use std::ffi::{CStr, CString, c_char, c_void};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::token_type::LlamaTokenAttr;
use llama_cpp_sys_2 as sys;
use passlight_trace::Problem;
use passlight_worker::child::{self, send};

use super::generator::Generator;
use super::messages::{Dialect, News, Order};
use super::prefixes::Prefixes;
use super::{ROLE, backends};
use crate::local::Fallible;

static LATEST_ORDER: AtomicU64 = AtomicU64::new(0);

/// In a model's worker it never returns.
pub fn become_worker_if_asked() {
    let arguments = child::arguments_as(ROLE).unwrap_or_default();
    let [path, context_tokens, prefixes @ ..] = arguments.as_slice() else { return };
    let prefixes = prefixes.first().map(PathBuf::from);
    if let Err(error) = serve(Path::new(path), &context_tokens.to_string_lossy(), prefixes) {
        eprintln!("{error}");
    }
    std::process::exit(1);
}

fn serve(path: &Path, context_tokens: &str, prefixes: Option<PathBuf>) -> Fallible<()> {
    let orders = child::orders(|order: &Order| LATEST_ORDER.store(order.number, Relaxed));
    // SAFETY: the callback is a plain function, and has no data.
    unsafe { sys::llama_log_set(Some(print_errors), std::ptr::null_mut()) };
    backends::load()?;
    let backend = LlamaBackend::init()?;
    let model = Arc::new(load(path)?);
    let dialect = dialect(&model)?;
    let uses_gpu = backend.supports_gpu_offload();
    let prefixes = prefixes.and_then(|folder| Prefixes::new(folder, path, uses_gpu).ok());
    let mut generator = Generator::new(&backend, &model, context_tokens.parse()?, prefixes)?;
    send(&dialect)?;

    for Order { number, job } in orders {
        let Some(job) = job else { continue };
        let tell = |news| {
            if LATEST_ORDER.load(Relaxed) == number {
                Ok(send(&(number, news))?)
            } else {
                Err("it was cancelled".into())
            }
        };
        let last_news = generator.answer(&job, &tell).unwrap_or_else(|error| {
            let unexplained = |error| {
                Problem::new(
                    format!("The local model failed: {error}."),
                    "Try again, or choose another model.",
                )
            };
            News::Failed(error.downcast().map_or_else(unexplained, |problem| *problem))
        });
        send(&(number, last_news))?;
    }
    Ok(())
}

/// Left to itself, llama.cpp rearranges the weights, which takes seconds and makes reading
/// slower. The Rust wrapper has no switch for that, so this calls llama.cpp itself.
fn load(path: &Path) -> Fallible<LlamaModel> {
    let path = CString::new(path.to_str().ok_or("its path is not Unicode")?)?;
    // SAFETY: the path lasts for the call, and `LlamaModel` is a transparent wrapper of this pointer.
    unsafe {
        let usual = sys::llama_model_default_params();
        let params = sys::llama_model_params { use_extra_bufts: false, ..usual };
        let model = NonNull::new(sys::llama_model_load_from_file(path.as_ptr(), params));
        let model = model.ok_or("llama.cpp does not take the file")?;
        Ok(std::mem::transmute::<NonNull<sys::llama_model>, LlamaModel>(model))
    }
}

fn dialect(model: &LlamaModel) -> Fallible<Dialect> {
    let vocab = model.vocab();
    let word = |token: LlamaToken| match token.0 {
        // The model has no such token.
        ..0 => String::new(),
        _ => String::from_utf8_lossy(&vocab.token_to_piece(token, true, None)).into_owned(),
    };
    let is_special = |token: &LlamaToken| {
        vocab.is_control(*token) || vocab.attr(*token).contains(LlamaTokenAttr::UserDefined)
    };
    let is_tag = |word: &String| word.len() > 2 && word.starts_with(['<', '[']);
    let template = |name| model.chat_template(name).ok()?.to_string().ok();
    Ok(Dialect {
        template: template(None).ok_or("it has no chat template, so it is not made for chat")?,
        tool_template: template(Some("tool_use")),
        control_words: vocab.tokens().filter(is_special).map(word).filter(is_tag).collect(),
        beginning: word(vocab.bos()),
        needs_beginning: vocab.should_add_bos(),
        end_of_turn: word(vocab.eos()),
        trained_tokens: model.n_ctx_train(),
    })
}

/// The app quotes the first line of stderr if the worker stops.
unsafe extern "C" fn print_errors(level: sys::ggml_log_level, text: *const c_char, _: *mut c_void) {
    if level == sys::GGML_LOG_LEVEL_ERROR {
        // SAFETY: llama.cpp passes a string that ends in a zero and lasts for the call.
        std::io::stderr().write_all(unsafe { CStr::from_ptr(text) }.to_bytes()).ok();
    }
}
