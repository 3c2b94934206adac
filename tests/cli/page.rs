//! The HTML report, in a browser.

use crate::support::{Ran, available, python};

#[test]
fn the_page_works_in_a_browser() {
    if available(&["chromium", "--version"]) && available(&["python3", "-c", "import playwright"]) {
        Ran::of(&mut python(&["tests/browser/report.py"])).exits(0);
    }
}
