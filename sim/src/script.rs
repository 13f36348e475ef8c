//! `--keys`: presses and pauses, played against a real clock or a virtual one.

use std::collections::VecDeque;
use std::str::FromStr;

use pocketgrid_core::screens::Button;

const MAX_WAIT_MS: u64 = 3_600_000;
/// How long a step waits for the tiles to stop, which under autoplay they need never do.
const MAX_SETTLE_MS: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Press(Button),
    Wait(u64),
}

/// The steps that are left to play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    steps: VecDeque<Step>,
    resume_at: u64,
}

/// What a script wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Press(Button),
    /// To be asked again at this time.
    Until(u64),
    Done,
}

impl Script {
    /// Takes the next step, once the last one's pause and animation are over.
    pub(crate) fn cue(&mut self, now: u64, is_animating: bool) -> Cue {
        if now < self.resume_at {
            return Cue::Until(self.resume_at);
        }
        if is_animating && now < self.resume_at + MAX_SETTLE_MS {
            return Cue::Until(now + 1);
        }
        self.resume_at = now;
        match self.steps.pop_front() {
            Some(Step::Press(button)) => Cue::Press(button),
            Some(Step::Wait(ms)) => {
                self.resume_at += ms;
                Cue::Until(self.resume_at)
            }
            None => Cue::Done,
        }
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let steps = text
            .split(',')
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect::<Result<_, _>>()?;
        Ok(Self {
            steps,
            resume_at: 0,
        })
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let lower = word.to_ascii_lowercase();
        if let Some(ms) = lower.strip_prefix("wait:") {
            return match ms.trim().parse() {
                Ok(ms @ ..=MAX_WAIT_MS) => Ok(Self::Wait(ms)),
                _ => Err(format!(
                    "'{word}' needs a whole number of milliseconds, up to {MAX_WAIT_MS}"
                )),
            };
        }
        Ok(Self::Press(match &*lower {
            "up" => Button::Up,
            "down" => Button::Down,
            "left" => Button::Left,
            "right" => Button::Right,
            "a" => Button::A,
            "b" => Button::B,
            _ => {
                return Err(format!(
                    "'{word}' is not one of up, down, left, right, a, b and wait:MS"
                ));
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_waits_for_its_pause_and_for_the_tiles() {
        let mut script: Script = " Up, wait:100 ,A,".parse().unwrap();
        assert_eq!(script.cue(0, false), Cue::Press(Button::Up));
        assert_eq!(script.cue(0, true), Cue::Until(1));
        assert_eq!(script.cue(150, false), Cue::Until(250));
        assert_eq!(script.cue(249, false), Cue::Until(250));
        assert_eq!(script.cue(250, false), Cue::Press(Button::A));
        assert_eq!(script.cue(1249, true), Cue::Until(1250));
        assert_eq!(script.cue(1250, true), Cue::Done);
    }

    #[test]
    fn a_bad_step_is_named() {
        for word in [
            "jump",
            "wait",
            "wait:",
            "wait:-1",
            "wait:1.5",
            "wait:3600001",
        ] {
            let error = format!("up,{word}").parse::<Script>().unwrap_err();
            assert!(error.starts_with(&format!("'{word}' ")), "{error}");
        }
    }
}
