"""Reading pages for a language model, and by the selectors that it proposes."""
