//! The built UI. A release build carries it inside the binary.

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../../ui/dist"]
#[allow_missing = true]
pub struct Ui;
