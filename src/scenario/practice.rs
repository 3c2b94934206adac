//! UNFINISHED: the `practice` header, steps and `expect` keys.

use super::{Node, Problem};

#[derive(Debug, Clone)]
pub struct PracticeSetup;

impl PracticeSetup {
    pub fn read(_node: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}

#[derive(Debug, Clone)]
pub struct PracticeStep;

impl PracticeStep {
    pub const KEYS: &[&str] = &[];

    pub fn read(_key: &str, _value: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}

#[derive(Debug, Clone)]
pub struct PracticeExpect;

impl PracticeExpect {
    pub const KEYS: &[&str] = &[];

    pub fn read(_key: &str, _value: &Node) -> Result<Self, Problem> {
        Ok(Self)
    }
}
