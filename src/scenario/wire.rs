//! UNFINISHED: the `server` header, steps and `expect` keys.

use super::{Node, Problem};

#[derive(Debug, Clone)]
pub struct WireSetup;

impl WireSetup {
    pub fn read(_node: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}

#[derive(Debug, Clone)]
pub struct WireStep;

impl WireStep {
    pub const KEYS: &[&str] = &[];

    pub fn read(_key: &str, _value: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}

#[derive(Debug, Clone)]
pub struct WireExpect;

impl WireExpect {
    pub const KEYS: &[&str] = &[];

    pub fn read(_key: &str, _value: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}
