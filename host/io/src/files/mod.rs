//! Files in and out: the one pattern reader, and safe writing.

mod data;
mod load;
mod replace;

pub use data::in_data_folder;
pub use load::{LoadError, Loaded, MAX_BYTES, open, open_with_rule, read};
pub use replace::replace;
