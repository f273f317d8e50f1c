//! The three problems behind one interface.
