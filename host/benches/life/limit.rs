//! The most that the vectors in use could do, if nothing but their logic units took time.

use pocketgrid_core::life::{self, AnyRule};

pub(crate) struct Limit {
    /// The name of the vectors that the kernels use.
    pub vectors: &'static str,
    /// Bits through a gate in a second. `None` where there is no code to measure it.
    bits: Option<f64>,
    /// The gates a cell in the circuits for Life and for Trilife.
    gates: [f64; 2],
}

impl Limit {
    pub(crate) fn measure() -> Self {
        let width = life::vector_bits();
        let (vectors, gates) = match width {
            512 => ("AVX-512", [9.0, 16.0]),
            256 => ("AVX2", [16.0, 25.5]),
            _ => ("128-bit", [16.0, 25.5]),
        };
        let bits = operations(width).map(|operations| operations * f64::from(width));
        Self {
            vectors,
            bits,
            gates,
        }
    }

    /// In billions of cell updates a second, for the two rules whose gates are counted.
    pub(crate) fn of(&self, rule: AnyRule) -> Option<f64> {
        let counted = [AnyRule::LIFE, AnyRule::TRILIFE];
        let gates = self.gates[counted.iter().position(|&other| other == rule)?];
        Some(self.bits? / gates / 1e9)
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn operations(_width: u32) -> Option<f64> {
    None
}

/// Logic operations a second, on vectors of `width` bits.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn operations(width: u32) -> Option<f64> {
    const LOOPS: u32 = 20_000_000;
    const CHAINS: u32 = 12;
    // Independent chains keep every logic unit busy. A compiler would fold them away.
    macro_rules! repeat {
        ($instruction:literal, $finish:literal) => {
            std::arch::asm!(
                "2:",
                ".irp chain, 0,1,2,3,4,5,6,7,8,9,10,11",
                $instruction,
                ".endr",
                "dec ecx",
                "jnz 2b",
                $finish,
                inout("ecx") LOOPS => _,
                clobber_abi("sysv64"),
            )
        };
    }
    let run = || {
        let start = std::time::Instant::now();
        // SAFETY: the kernels use vectors of this width, so the processor has them, and each block
        // touches only registers that it declares.
        unsafe {
            match width {
                512 => repeat!(r"vpternlogq zmm\chain, zmm14, zmm15, 0x96", "vzeroupper"),
                256 => repeat!(r"vpxor ymm\chain, ymm\chain, ymm15", "vzeroupper"),
                _ => repeat!(r"pxor xmm\chain, xmm15", ""),
            }
        }
        Ok(f64::from(LOOPS * CHAINS) / start.elapsed().as_secs_f64())
    };
    crate::best(run).ok()
}
