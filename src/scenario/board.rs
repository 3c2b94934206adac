//! UNFINISHED: the `board` header, steps and `expect` keys.

use super::{Node, Problem};

#[derive(Debug, Clone)]
pub struct BoardSetup;

impl BoardSetup {
    pub fn read(_node: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}

#[derive(Debug, Clone)]
pub struct BoardStep;

impl BoardStep {
    pub const KEYS: &[&str] = &[];

    pub fn read(_key: &str, _value: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}

#[derive(Debug, Clone)]
pub struct BoardExpect;

impl BoardExpect {
    pub const KEYS: &[&str] = &[];

    pub fn read(_key: &str, _value: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}
