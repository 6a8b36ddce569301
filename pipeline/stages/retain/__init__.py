"""Which episodes stay, and what of them."""
