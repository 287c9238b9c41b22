//! The models that run on this computer.

use std::path::{Path, PathBuf};

use super::convert::Precision;
use super::{HubFile, Repository};
use crate::LocalModel;

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    title: &'static str,
    summary: &'static str,
    licence: &'static str,
    pub repository: Repository<'static>,
    pub files: [HubFile<'static>; 4],
    pub precision: Precision,
}

impl Entry {
    pub fn spec(&self) -> String {
        format!("local:{}", self.name)
    }

    /// Where the converted model is kept.
    pub fn path(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}-{}.gguf", self.name, &self.repository.commit[..8]))
    }

    pub fn download_bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    pub fn describe(&self, folder: &Path) -> LocalModel {
        LocalModel {
            spec: self.spec(),
            title: self.title.into(),
            summary: self.summary.into(),
            licence: self.licence.into(),
            download_bytes: self.download_bytes(),
            ready: self.path(folder).exists(),
        }
    }
}

pub static CATALOGUE: [Entry; 2] = [
    Entry {
        name: "starter",
        title: "SmolLM2 1.7B",
        summary: "Small, but able to use tools. Needs about 2 GB of memory.",
        licence: "Apache-2.0",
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
    },
    Entry {
        name: "tiny",
        title: "SmolLM2 135M",
        summary: "Quick to fetch and to run, and usually wrong.",
        licence: "Apache-2.0",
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
