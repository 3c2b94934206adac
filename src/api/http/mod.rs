//! UNFINISHED: api/http.
