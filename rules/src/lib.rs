//! The clause catalogue and the reference rules of touchmove.
//!
//! They are a crate of their own because most of a run's time is spent here, so they are optimised in every build.
#![allow(missing_docs, reason = "only touchmove uses this crate")]

pub mod rules;
pub mod spec;
pub mod text;
