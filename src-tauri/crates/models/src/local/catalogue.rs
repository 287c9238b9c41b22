//! The short list of models that Passlight suggests.

use std::path::{Path, PathBuf};

use super::convert::Precision;
use super::size::Size;
use super::{HubFile, Machine, Repository};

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
    Gguf(ReadyMade),
}

/// A model that is published as safetensors, pinned to one version.
#[derive(Debug, PartialEq)]
pub struct Original {
    pub repository: Repository<'static>,
    pub files: &'static [HubFile<'static>],
    pub precision: Precision,
    /// The same model as its makers have converted it. Not every mirror of the hub has that.
    pub ready_made: Option<ReadyMade>,
    pub size: Size,
}

/// Found by the hub's listing, so its size here is approximate.
#[derive(Debug, PartialEq)]
pub struct ReadyMade {
    pub repository: &'static str,
    pub quantisation: &'static str,
    pub bytes: u64,
}

impl Original {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

impl Entry {
    /// SmolLM3 is the better agent, and the starter needs less memory.
    pub fn best_for(machine: &Machine) -> &'static Self {
        let [smollm3, starter, ..] = &CATALOGUE;
        if machine.has_room_for(smollm3.memory_bytes) { smollm3 } else { starter }
    }

    pub fn download_bytes(&self) -> u64 {
        match &self.source {
            Source::Gguf(file) | Source::Converted(Original { ready_made: Some(file), .. }) => {
                file.bytes
            }
            Source::Converted(original) => original.bytes(),
        }
    }

    pub fn converted_path(&self, original: &Original, folder: &Path) -> PathBuf {
        folder.join(format!("{}-{}.gguf", self.name, &original.repository.commit[..8]))
    }
}

pub static CATALOGUE: [Entry; 5] = [
    Entry {
        name: "smollm3",
        title: "SmolLM3 3B",
        summary: "Able to work as an agent. From a mirror without the ready-made file, the download is 6.2 GB.",
        licence: "Apache-2.0",
        memory_bytes: 3_200_000_000,
        source: Source::Converted(Original {
            repository: Repository {
                name: "HuggingFaceTB/SmolLM3-3B",
                commit: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
            },
            files: &[
                HubFile {
                    name: "config.json",
                    bytes: 1915,
                    sha256: "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1",
                },
                HubFile {
                    name: "tokenizer.json",
                    bytes: 17_208_819,
                    sha256: "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
                },
                HubFile {
                    name: "chat_template.jinja",
                    bytes: 5572,
                    sha256: "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39",
                },
                HubFile {
                    name: "model-00001-of-00002.safetensors",
                    bytes: 4_966_315_264,
                    sha256: "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
                },
                HubFile {
                    name: "model-00002-of-00002.safetensors",
                    bytes: 1_183_919_744,
                    sha256: "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
                },
            ],
            precision: Precision::FourBit,
            ready_made: Some(ReadyMade {
                repository: "ggml-org/SmolLM3-3B-GGUF",
                quantisation: "Q4_K_M",
                bytes: 1_900_000_000,
            }),
            size: Size::Medium,
        }),
    },
    Entry {
        name: "starter",
        title: "SmolLM2 1.7B",
        summary: "Smaller and faster, and able to use tools. From a mirror without the ready-made file, the download is 3.4 GB.",
        licence: "Apache-2.0",
        memory_bytes: 2_000_000_000,
        source: Source::Converted(Original {
            repository: Repository {
                name: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
                commit: "31b70e2e869a7173562077fd711b654946d38674",
            },
            files: &[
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
            ready_made: Some(ReadyMade {
                repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF",
                quantisation: "Q4_K_M",
                bytes: 1_100_000_000,
            }),
            size: Size::Small,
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
            files: &[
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
            ready_made: None,
            size: Size::Small,
        }),
    },
    Entry {
        name: "qwen3-4b",
        title: "Qwen3 4B",
        summary: "Reasons first and calls tools natively, so it is slower. Untested in Passlight.",
        licence: "Apache-2.0",
        memory_bytes: 4_200_000_000,
        source: Source::Gguf(ReadyMade {
            repository: "Qwen/Qwen3-4B-GGUF",
            quantisation: "Q4_K_M",
            bytes: 2_500_000_000,
        }),
    },
    Entry {
        name: "qwen3-8b",
        title: "Qwen3 8B",
        summary: "The same at twice the size, best with a graphics card. Untested in Passlight.",
        licence: "Apache-2.0",
        memory_bytes: 6_700_000_000,
        source: Source::Gguf(ReadyMade {
            repository: "Qwen/Qwen3-8B-GGUF",
            quantisation: "Q4_K_M",
            bytes: 5_000_000_000,
        }),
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
