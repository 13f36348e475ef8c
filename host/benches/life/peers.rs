//! Other Life programs, each given the same soup and held to the same population.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pocketgrid::parallel::Field;
use pocketgrid_core::life::Edges;
use pocketgrid_core::pattern::Rle;

pub(crate) struct Peer<'a> {
    pub name: &'static str,
    pub edges: Edges,
    program: &'a Path,
    /// About half a second's work for this peer.
    updates: u64,
    run: fn(program: &Path, file: &Path, side: u32, ticks: u64) -> Result<Outcome>,
}

struct Outcome {
    population: u64,
    /// Without starting up or reading the file.
    seconds: f64,
}

impl Peer<'_> {
    /// In billions of cell updates a second. Fails if the peer's result differs from ours.
    pub(crate) fn speed(&self, field: &Field) -> Result<f64> {
        let ticks = self.updates / crate::cells(field);
        let mut expected = field.clone();
        expected.advance(ticks);
        let expected = expected.grid().population();
        let mut file = tempfile::Builder::new().suffix(".rle").tempfile()?;
        let rle = Rle::new(field.grid(), field.rule()).bounded(field.edges());
        file.write_all(rle.to_string().as_bytes())?;
        crate::best(|| {
            let Outcome {
                population,
                seconds,
            } = (self.run)(self.program, file.path(), field.width(), ticks)?;
            ensure!(
                population == expected,
                "{} has {population} cells, not {expected}",
                self.name
            );
            Ok(crate::billions(ticks * crate::cells(field), seconds))
        })
    }
}

pub(crate) fn golly(program: &Path) -> Peer<'_> {
    Peer {
        name: "Golly QuickLife",
        edges: Edges::Torus,
        program,
        updates: 1 << 29,
        run: |program, file, _, ticks| {
            let timed = |ticks: u64| {
                let start = Instant::now();
                let options = format!("-a QuickLife -m {ticks} -i {}", ticks.max(1));
                let text = output(Command::new(program).args(options.split(' ')).arg(file))?;
                anyhow::Ok((text, start.elapsed().as_secs_f64()))
            };
            let ((_, loading), (text, total)) = (timed(0)?, timed(ticks)?);
            let last = text.rsplit(": ").next().unwrap_or_default();
            Ok(Outcome {
                population: last.trim().replace(',', "").parse().context(text)?,
                seconds: total - loading,
            })
        },
    }
}

pub(crate) fn lifealg(program: &Path) -> Peer<'_> {
    Peer {
        name: "lifealg avx23",
        edges: Edges::Dead,
        program,
        updates: 1 << 35,
        run: |program, file, side, ticks| {
            // Its first and last rows are a dead border. One increment makes it count cells once.
            let options = format!("-w {side} -h {} -m {ticks} -i {ticks} -f", side + 2);
            let text = output(
                Command::new(program)
                    .args(options.split(' '))
                    .arg(file)
                    .arg("avx23"),
            )?;
            let after = |label: &str| {
                let value = text
                    .split_once(label)
                    .and_then(|(_, rest)| rest.split(' ').next());
                value.with_context(|| format!("no {label:?} in {text:?}"))
            };
            Ok(Outcome {
                population: after("Final pop is ")?.parse()?,
                seconds: after(" time ")?.parse()?,
            })
        },
    }
}

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} ended with {}",
        output.status
    );
    Ok(String::from_utf8(output.stdout)?)
}
