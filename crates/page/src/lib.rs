//! The browser page: its markup, styles and scripts.
