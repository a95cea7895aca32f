"""The pages that are open, the keys that work them, and what a listener hears of them."""
