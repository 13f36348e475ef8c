//! The refusals that more than one layer gives.

use crate::server::refusal::{Code, Refusal};

pub(crate) fn ended() -> Refusal {
    Refusal::new(Code::Ended, "this game has ended")
}

pub(crate) fn not_joined() -> Refusal {
    Refusal::new(Code::NotJoined, "join a room first")
}

pub(crate) fn unavailable() -> Refusal {
    Refusal::new(
        Code::Unavailable,
        "the host cannot save games just now; try again in a moment",
    )
}

pub(crate) fn too_much_stored() -> Refusal {
    Refusal::new(
        Code::Full,
        "the host has no space for more chat or players in this room; try again later",
    )
}

pub(crate) fn too_many_rooms() -> Refusal {
    Refusal::new(Code::Full, "the host has as many rooms as it can hold")
}
