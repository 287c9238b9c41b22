//! Safe wrappers for the parts of ggml, llama.cpp's tensor library, that write a model file.

use std::ffi::{CString, NulError};
use std::ptr;

use llama_cpp_sys_2 as sys;

/// Each tensor's data starts at a multiple of this many bytes.
pub const ALIGNMENT: usize = 32;

/// How a tensor's numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Float,
    EightBit,
    SixBit,
    FourBit,
}

impl Format {
    fn id(self) -> sys::ggml_type {
        match self {
            Self::Float => sys::GGML_TYPE_F32,
            Self::EightBit => sys::GGML_TYPE_Q8_0,
            Self::SixBit => sys::GGML_TYPE_Q6_K,
            Self::FourBit => sys::GGML_TYPE_Q4_K,
        }
    }

    /// Numbers are packed in blocks, and a row must be whole blocks.
    pub fn fits(self, columns: usize) -> bool {
        // SAFETY: the id is one of ggml's own.
        columns > 0 && columns.is_multiple_of(unsafe { sys::ggml_blck_size(self.id()) } as usize)
    }

    /// Packs whole rows of little-endian bfloat16 numbers into this format.
    pub fn pack(self, bfloat16: &[u8], columns: usize) -> Vec<u8> {
        assert!(self.fits(columns));
        let rows = bfloat16.len() / 2 / columns;
        let count = rows * columns;
        let mut halves = vec![0u16; count];
        let mut floats = vec![0f32; count];
        // SAFETY: every buffer holds `count` numbers, the output has the size that ggml
        // asks for, and a row is whole blocks. The first copy aligns the input.
        unsafe {
            let mut packed = vec![0u8; rows * sys::ggml_row_size(self.id(), columns as i64)];
            ptr::copy_nonoverlapping(bfloat16.as_ptr(), halves.as_mut_ptr().cast(), count * 2);
            sys::ggml_bf16_to_fp32_row(halves.as_ptr().cast(), floats.as_mut_ptr(), count as i64);
            let (input, output) = (floats.as_ptr(), packed.as_mut_ptr().cast());
            let (rows, columns) = (rows as i64, columns as i64);
            sys::ggml_quantize_chunk(self.id(), input, output, 0, rows, columns, ptr::null());
            packed
        }
    }
}

pub enum Setting<'a> {
    Flag(bool),
    Count(u32),
    Number(f32),
    Text(&'a str),
    Texts(&'a [String]),
    Codes(&'a [i32]),
}

/// The start of a GGUF file: settings, and the name, shape and format of each tensor.
pub struct Header(*mut sys::gguf_context);

impl Header {
    pub fn new() -> Self {
        // SAFETY: it takes nothing, and `drop` frees what it returns.
        Self(unsafe { sys::gguf_init_empty() })
    }

    pub fn set(&mut self, key: &str, setting: Setting) -> Result<(), NulError> {
        let key = CString::new(key)?;
        let (header, key) = (self.0, key.as_ptr());
        // SAFETY: the header is alive, and ggml copies the strings and arrays during the call.
        unsafe {
            match setting {
                Setting::Flag(flag) => sys::gguf_set_val_bool(header, key, flag),
                Setting::Count(count) => sys::gguf_set_val_u32(header, key, count),
                Setting::Number(number) => sys::gguf_set_val_f32(header, key, number),
                Setting::Text(text) => {
                    sys::gguf_set_val_str(header, key, CString::new(text)?.as_ptr())
                }
                Setting::Texts(texts) => {
                    let texts = texts.iter().map(|text| CString::new(text.as_str()));
                    let texts = texts.collect::<Result<Vec<_>, _>>()?;
                    let mut pointers: Vec<_> = texts.iter().map(|text| text.as_ptr()).collect();
                    sys::gguf_set_arr_str(header, key, pointers.as_mut_ptr(), pointers.len());
                }
                Setting::Codes(codes) => {
                    let data = codes.as_ptr().cast();
                    sys::gguf_set_arr_data(header, key, sys::GGUF_TYPE_INT32, data, codes.len());
                }
            }
        }
        Ok(())
    }

    pub fn add_tensor(
        &mut self,
        name: &str,
        format: Format,
        rows: usize,
        columns: usize,
    ) -> Result<(), NulError> {
        assert!(format.fits(columns));
        let name = CString::new(name)?;
        // SAFETY: the scratch context has room for one tensor without data, and the
        // header copies that description before the context is freed.
        unsafe {
            let scratch = sys::ggml_init(sys::ggml_init_params {
                mem_size: sys::ggml_tensor_overhead(),
                mem_buffer: ptr::null_mut(),
                no_alloc: true,
            });
            let tensor = sys::ggml_new_tensor_2d(scratch, format.id(), columns as i64, rows as i64);
            sys::gguf_add_tensor(self.0, sys::ggml_set_name(tensor, name.as_ptr()));
            sys::ggml_free(scratch);
        }
        Ok(())
    }

    /// The tensors' data follows these bytes, in the order in which they were added.
    pub fn to_bytes(&self) -> Vec<u8> {
        // SAFETY: the header is alive, and the buffer has the size that it asks for.
        unsafe {
            let mut bytes = vec![0u8; sys::gguf_get_meta_size(self.0)];
            sys::gguf_get_meta_data(self.0, bytes.as_mut_ptr().cast());
            bytes
        }
    }
}

impl Drop for Header {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the pointer.
        unsafe { sys::gguf_free(self.0) }
    }
}
