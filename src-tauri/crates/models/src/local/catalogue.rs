//! The short list of models that Passlight suggests.

use std::path::{Path, PathBuf};

use super::convert::Precision;
use super::{HubFile, Repository};

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub licence: &'static str,
    /// To run, with its context.
    pub memory_bytes: u64,
    pub source: Source,
}

#[derive(Debug, PartialEq)]
pub enum Source {
    Converted(Original),
    /// Found by the hub's listing, so its size here is approximate.
    Gguf {
        repository: &'static str,
        quantisation: &'static str,
        bytes: u64,
    },
}

/// A model that is published as safetensors, pinned to one version.
#[derive(Debug, PartialEq)]
pub struct Original {
    pub repository: Repository<'static>,
    pub files: [HubFile<'static>; 4],
    pub precision: Precision,
}

impl Entry {
    pub fn download_bytes(&self) -> u64 {
        match &self.source {
            Source::Converted(original) => original.files.iter().map(|file| file.bytes).sum(),
            Source::Gguf { bytes, .. } => *bytes,
        }
    }

    pub fn converted_path(&self, original: &Original, folder: &Path) -> PathBuf {
        folder.join(format!("{}-{}.gguf", self.name, &original.repository.commit[..8]))
    }
}

pub static CATALOGUE: [Entry; 4] = [
    Entry {
        name: "starter",
        title: "SmolLM2 1.7B",
        summary: "Small, but able to use tools.",
        licence: "Apache-2.0",
        memory_bytes: 2_000_000_000,
        source: Source::Converted(Original {
            repository: Repository {
                name: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
                commit: "31b70e2e869a7173562077fd711b654946d38674",
            },
            files: [
                HubFile {
                    name: "config.json",
                    bytes: 908,
                    sha256: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
                },
                TOKENIZER,
                TOKENIZER_CONFIG,
                HubFile {
                    name: "model.safetensors",
                    bytes: 3_422_777_952,
                    sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
                },
            ],
            precision: Precision::FourBit,
        }),
    },
    Entry {
        name: "tiny",
        title: "SmolLM2 135M",
        summary: "Quick to fetch and to run, and usually wrong.",
        licence: "Apache-2.0",
        memory_bytes: 400_000_000,
        source: Source::Converted(Original {
            repository: Repository {
                name: "HuggingFaceTB/SmolLM2-135M-Instruct",
                commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
            },
            files: [
                HubFile {
                    name: "config.json",
                    bytes: 861,
                    sha256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
                },
                TOKENIZER,
                TOKENIZER_CONFIG,
                HubFile {
                    name: "model.safetensors",
                    bytes: 269_060_552,
                    sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
                },
            ],
            precision: Precision::EightBit,
        }),
    },
    Entry {
        name: "qwen3-4b",
        title: "Qwen3 4B",
        summary: "Reasons first and calls tools natively, so it is slower. Untested in Passlight.",
        licence: "Apache-2.0",
        memory_bytes: 4_200_000_000,
        source: Source::Gguf {
            repository: "Qwen/Qwen3-4B-GGUF",
            quantisation: "Q4_K_M",
            bytes: 2_500_000_000,
        },
    },
    Entry {
        name: "qwen3-8b",
        title: "Qwen3 8B",
        summary: "The same at twice the size, best with a graphics card. Untested in Passlight.",
        licence: "Apache-2.0",
        memory_bytes: 6_700_000_000,
        source: Source::Gguf {
            repository: "Qwen/Qwen3-8B-GGUF",
            quantisation: "Q4_K_M",
            bytes: 5_000_000_000,
        },
    },
];

const TOKENIZER: HubFile = HubFile {
    name: "tokenizer.json",
    bytes: 2_104_556,
    sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
};

const TOKENIZER_CONFIG: HubFile = HubFile {
    name: "tokenizer_config.json",
    bytes: 3764,
    sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
};
