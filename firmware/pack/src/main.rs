//! Turns a linked image into a file to flash, prints its size, and holds it to its budget.

mod uf2;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use elf::{ElfBytes, abi::PT_LOAD, endian::LittleEndian};

const USAGE: &str = "usage: pocketgrid-pack ELF OUTPUT FLASH_KIB RAM_KIB [UF2_FAMILY]";

/// What an image takes of its chip.
struct Image {
    /// The address of the first byte of `flash`.
    origin: u32,
    flash: Vec<u8>,
    statics: u64,
    /// The room for the stack. It cannot take more without a fault.
    stack: u64,
}

impl Image {
    fn parse(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        let elf = ElfBytes::<LittleEndian>::minimal_parse(file)?;

        let segments = elf.segments().ok_or("it has no segments")?;
        let mut loaded: Vec<_> = segments.iter().collect();
        loaded.retain(|segment| segment.p_type == PT_LOAD && segment.p_filesz > 0);
        loaded.sort_by_key(|segment| segment.p_paddr);
        let origin = loaded.first().ok_or("it loads nothing")?.p_paddr;
        let mut flash = Vec::new();
        for segment in &loaded {
            flash.resize(usize::try_from(segment.p_paddr - origin)?, 0xFF);
            flash.extend(elf.segment_data(segment)?);
        }

        let (symbols, names) = elf.symbol_table()?.ok_or("it has no symbols")?;
        let address = |name: &str| {
            symbols
                .iter()
                .find(|symbol| names.get(symbol.st_name as usize).is_ok_and(|n| n == name))
                .map(|symbol| symbol.st_value)
                .ok_or(format!("it has no symbol {name}"))
        };
        Ok(Self {
            origin: origin.try_into()?,
            flash,
            statics: address("__euninit")? - address("__sdata")?,
            stack: address("_stack_start")? - address("_stack_end")?,
        })
    }
}

fn pack() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [elf, output, flash_budget, ram_budget, family @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let (flash_budget, ram_budget): (f64, f64) = (flash_budget.parse()?, ram_budget.parse()?);
    let image = fs::read(elf)
        .map_err(Box::from)
        .and_then(|file| Image::parse(&file))
        .map_err(|error| format!("cannot read {elf}: {error}"))?;

    let output = Path::new(output);
    let contents = match family {
        [] => &image.flash,
        [family] => {
            let family = u32::from_str_radix(family.trim_start_matches("0x"), 16)?;
            &uf2::encode(family, image.origin, &image.flash)
        }
        _ => return Err(USAGE.into()),
    };
    fs::write(output, contents)?;

    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let [flash, statics, stack] =
        [image.flash.len() as u64, image.statics, image.stack].map(|bytes| bytes as f64 / 1024.0);
    let ram = statics + stack;
    println!(
        "{name:16}  flash {flash:5.1} of {flash_budget:3} KiB   \
         RAM {ram:4.1} of {ram_budget:2} KiB ({statics:.1} static, {stack:.1} stack)"
    );
    if flash > flash_budget || ram > ram_budget {
        return Err(format!("{name} is over its budget").into());
    }
    Ok(())
}

fn main() -> ExitCode {
    match pack() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
