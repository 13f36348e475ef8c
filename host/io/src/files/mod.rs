//! Files in and out: the one pattern reader, and safe writing.

mod data;
mod from_json;
mod load;
mod replace;
mod save;
mod unpack;

pub use data::in_data_folder;
pub use load::{LoadError, input_name, open_text, open_world, printable, read_text, read_world};
pub use replace::{check_writable, is_replaceable, replace};
pub use save::{check_nothing_lost, extension, pattern_format, save_world, write};
pub use unpack::{InputError, MAX_BYTES};
