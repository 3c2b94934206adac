use std::collections::VecDeque;

pub struct Fifo {
    words: VecDeque<u32>,
    depth: usize,
}

impl Fifo {
    pub fn new(depth: usize) -> Self {
        Self { words: VecDeque::with_capacity(depth), depth }
    }

    /// Says whether there was room.
    pub fn push(&mut self, word: u32) -> bool {
        let room = !self.is_full();
        self.words.extend(room.then_some(word));
        room
    }

    pub fn pop(&mut self) -> Option<u32> {
        self.words.pop_front()
    }

    pub fn level(&self) -> u32 {
        self.words.len() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.words.len() == self.depth
    }
}
