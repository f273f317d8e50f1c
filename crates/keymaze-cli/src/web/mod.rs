//! The page and the editor.
