//! UNFINISHED: api/wizard.
