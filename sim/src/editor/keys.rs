//! What each key means, and the list of them that the user sees.

use pocketgrid_core::screens::Button;
use sdl2::keyboard::{Keycode, Mod, Scancode};

use crate::sdl;

/// What the window does beside the board's six buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Open,
    Save,
    Undo,
    Redo,
    Paste,
    ListKeys,
    FullScreen,
    Quit,
    Field(FieldCommand),
}

/// What needs Life or Trilife to be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldCommand {
    Clear,
    SelectAll,
    Copy,
    Cut,
    Erase,
    Turn,
    Flip,
    Step,
    StepBack,
    Reset,
    GoTo,
    Rule,
    Fit,
    Identify,
    Zoom(i32),
}

/// A key in a dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DialogKey {
    Left,
    Right,
    Home,
    End,
    Backspace,
    Delete,
    SelectAll,
    /// Up or down the list by this many rows.
    Rows(i32),
    Complete,
    Accept,
    Cancel,
}

/// Headings, each over its keys and what they do.
pub(super) const LIST: [(&str, &[[&str; 2]]); 4] = [
    (
        "Play",
        &[
            ["Arrows, WASD", "Move, choose"],
            ["Enter, Space", "Run, pause (A)"],
            ["Esc", "Options (B)"],
            [", and .", "Step back, step"],
            ["Ctrl+R", "Reset the run"],
            ["Ctrl+G", "Go to a tick"],
            ["Ctrl+L", "Type a rule"],
        ],
    ),
    (
        "Look",
        &[
            ["Wheel, + and -", "Zoom"],
            ["Right button", "Pan"],
            ["F", "Fit the pattern"],
            ["I", "Identify"],
            ["F11", "Full screen"],
        ],
    ),
    (
        "Edit",
        &[
            ["Left button", "Draw, erase"],
            ["Shift+drag", "Select"],
            ["Ctrl+A", "Select all"],
            ["Ctrl+X, C, V", "Cut, copy, paste"],
            ["T and M", "Turn, mirror a paste"],
            ["Delete", "Erase selection"],
            ["Ctrl+Z, Y", "Undo, redo"],
        ],
    ),
    (
        "Files",
        &[
            ["Ctrl+N", "New, empty field"],
            ["Ctrl+O", "Open, or drop a file"],
            ["Ctrl+S", "Save"],
            ["Ctrl+Q", "Quit"],
        ],
    ),
];

/// A key that went down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub meaning: Keycode,
    pub place: Scancode,
    pub held: Mod,
}

impl Key {
    fn has_control(self) -> bool {
        self.held.intersects(sdl::CONTROL)
    }

    fn has_alt(self) -> bool {
        self.held.intersects(Mod::LALTMOD | Mod::RALTMOD)
    }

    pub(super) fn has_shift(self) -> bool {
        self.held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD)
    }

    /// Its character. A layout without Latin letters has them where a US keyboard does.
    fn character(self) -> Option<char> {
        match u8::try_from(self.meaning.into_i32()) {
            Ok(ascii) if ascii.is_ascii() => Some(ascii.into()),
            _ => self.place.name().to_lowercase().parse().ok(),
        }
    }

    pub(super) fn button(self) -> Option<Button> {
        // Dvorak has its comma where W is, and the sign comes first.
        let is_sign = self.character() == Some(',');
        sdl::button(self.meaning, self.place, self.held).filter(|_| !is_sign)
    }

    pub(super) fn command(self) -> Option<Command> {
        use FieldCommand::*;
        // Windows reports AltGr, which types characters, as Ctrl and Alt.
        if self.has_alt() {
            return (self.meaning == Keycode::RETURN).then_some(Command::FullScreen);
        }
        Some(Command::Field(match (self.meaning, self.character()) {
            (Keycode::F1, _) => return Some(Command::ListKeys),
            (Keycode::F11, _) => return Some(Command::FullScreen),
            (Keycode::DELETE, _) => Erase,
            (Keycode::KP_PLUS, _) | (_, Some('+' | '=')) => Zoom(1),
            (Keycode::KP_MINUS, _) | (_, Some('-')) => Zoom(-1),
            (_, Some(letter)) if self.has_control() => return self.control(letter),
            (_, Some('h' | '?' | '/')) => return Some(Command::ListKeys),
            (_, Some('f')) => Fit,
            (_, Some('i')) => Identify,
            (_, Some('t')) => Turn,
            (_, Some('m')) => Flip,
            (_, Some('.')) => Step,
            // On a French keyboard, SDL names the keys of "." and "-" by their other characters.
            (_, Some(';')) if self.has_shift() => Step,
            (_, Some('6')) if !self.has_shift() => Zoom(-1),
            (_, Some(',')) => StepBack,
            _ => return None,
        }))
    }

    fn control(self, letter: char) -> Option<Command> {
        Some(match letter {
            'o' => Command::Open,
            's' => Command::Save,
            'z' if self.has_shift() => Command::Redo,
            'z' => Command::Undo,
            'y' => Command::Redo,
            'v' => Command::Paste,
            'q' => Command::Quit,
            'n' => Command::Field(FieldCommand::Clear),
            'a' => Command::Field(FieldCommand::SelectAll),
            'c' => Command::Field(FieldCommand::Copy),
            'x' => Command::Field(FieldCommand::Cut),
            'r' => Command::Field(FieldCommand::Reset),
            'g' => Command::Field(FieldCommand::GoTo),
            'l' => Command::Field(FieldCommand::Rule),
            _ => return None,
        })
    }

    pub(super) fn in_dialog(self) -> Option<DialogKey> {
        Some(match self.meaning {
            Keycode::LEFT => DialogKey::Left,
            Keycode::RIGHT => DialogKey::Right,
            Keycode::HOME => DialogKey::Home,
            Keycode::END => DialogKey::End,
            Keycode::BACKSPACE => DialogKey::Backspace,
            Keycode::DELETE => DialogKey::Delete,
            Keycode::UP => DialogKey::Rows(-1),
            Keycode::DOWN => DialogKey::Rows(1),
            Keycode::PAGEUP => DialogKey::Rows(-8),
            Keycode::PAGEDOWN => DialogKey::Rows(8),
            Keycode::TAB if !self.has_alt() => DialogKey::Complete,
            Keycode::RETURN | Keycode::KP_ENTER if !self.has_alt() => DialogKey::Accept,
            Keycode::ESCAPE => DialogKey::Cancel,
            _ if self.command() == Some(Command::Field(FieldCommand::SelectAll)) => {
                DialogKey::SelectAll
            }
            _ => return None,
        })
    }
}

impl Command {
    /// Whether holding its key down should do it again and again.
    pub(super) fn repeats(self) -> bool {
        use FieldCommand::{Step, StepBack, Zoom};
        matches!(
            self,
            Self::Undo | Self::Redo | Self::Field(Step | StepBack | Zoom(_))
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(meaning: char, place: Scancode, held: Mod) -> Key {
        let meaning = Keycode::from_i32(meaning as i32).unwrap();
        Key {
            meaning,
            place,
            held,
        }
    }

    #[test]
    fn a_key_held_with_ctrl_or_cmd_is_never_a_direction() {
        for held in [Mod::LCTRLMOD, Mod::RCTRLMOD, Mod::LGUIMOD, Mod::RGUIMOD] {
            for meaning in ['s', 'ы'] {
                let key = key(meaning, Scancode::S, held);
                assert_eq!((key.button(), key.command()), (None, Some(Command::Save)));
            }
        }
        let alone = key('s', Scancode::S, Mod::CAPSMOD | Mod::NUMMOD);
        assert_eq!(
            (alone.button(), alone.command()),
            (Some(Button::Down), None)
        );
    }

    #[test]
    fn the_signs_work_on_french_and_dvorak_keyboards() {
        use FieldCommand::{Step, StepBack, Zoom};
        for (key, command) in [
            (key(';', Scancode::Comma, Mod::LSHIFTMOD), Step),
            (key(',', Scancode::M, Mod::NOMOD), StepBack),
            (key('6', Scancode::Num6, Mod::NOMOD), Zoom(-1)),
            (key('-', Scancode::Num6, Mod::NOMOD), Zoom(-1)),
            (key('.', Scancode::E, Mod::NOMOD), Step),
            (key(',', Scancode::W, Mod::NOMOD), StepBack),
            (key('-', Scancode::Apostrophe, Mod::NOMOD), Zoom(-1)),
        ] {
            let command = Some(Command::Field(command));
            assert_eq!((key.button(), key.command()), (None, command), "{key:?}");
        }
    }

    #[test]
    fn a_command_goes_by_its_letter_and_not_by_its_place() {
        let azerty = key('z', Scancode::W, Mod::LCTRLMOD);
        assert_eq!(azerty.command(), Some(Command::Undo));
        let alt_gr = key('q', Scancode::Q, Mod::LCTRLMOD | Mod::RALTMOD);
        assert_eq!(alt_gr.command(), None);
    }
}
