//! The OpenChess firmware logic, free of any hardware.
#![no_std]
