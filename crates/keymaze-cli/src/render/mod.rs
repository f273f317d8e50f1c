//! Drawing one scene in every form.
