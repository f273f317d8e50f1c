//! Making inputs whose promises are proven.
