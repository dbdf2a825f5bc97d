"""A fight in progress, its log and its store."""
