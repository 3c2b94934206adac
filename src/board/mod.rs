//! The OpenChess board: the devices that play it, the hand that works it, and the manual's judge.

pub mod device;
pub mod hand;
pub mod investigator;
pub mod judge;
pub mod situations;
pub mod sketch;
pub mod wiring;
