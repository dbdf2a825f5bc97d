"""A fight in review: what the dice did, and what each choice did."""
