//! Dims the screen, then switches it off, while no button is pressed and no pixel changes.

use pocketgrid_core::screens::App;

use crate::clock::NEVER;

/// The milliseconds until the screen dims, and until it sleeps. Overwrite them in an image to
/// change them.
#[unsafe(no_mangle)]
static POCKETGRID_IDLE: [u32; 2] = [30_000, 120_000];

/// How brightly the screen shines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// As at power-on.
    Full,
    /// Faint, but legible.
    Dim,
    /// Dark, and using as little power as it can.
    Off,
}

type SetLight<'a, D> = &'a mut dyn FnMut(&mut D, Light);

pub(crate) struct Idle<'a, D> {
    set_light: Option<SetLight<'a, D>>,
    light: Light,
    /// When something last happened.
    since: u64,
}

impl<'a, D> Idle<'a, D> {
    pub fn new(set_light: Option<SetLight<'a, D>>) -> Self {
        Self {
            set_light,
            light: Light::Full,
            since: 0,
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.light == Light::Off
    }

    /// Sets the light that is due. Returns when the loop should next run for its sake.
    #[inline]
    pub fn update(&mut self, display: &mut D, app: &mut App, is_active: bool, now: u64) -> u64 {
        let Some(set_light) = &mut self.set_light else {
            return NEVER;
        };
        if is_active {
            self.since = now;
        }
        // SAFETY: the pointer is to a static. The read is volatile so that it is not inlined.
        let [dim, off] = unsafe { (&raw const POCKETGRID_IDLE).read_volatile() };
        let (dim_at, off_at) = (self.since + u64::from(dim), self.since + u64::from(off));
        let (light, until) = if now < dim_at {
            (Light::Full, dim_at)
        } else if now < off_at {
            (Light::Dim, off_at)
        } else {
            (Light::Off, NEVER)
        };
        if light == self.light {
            return until;
        }
        self.light = light;
        set_light(display, light);
        if light == Light::Full {
            app.invalidate();
        }
        now
    }
}
