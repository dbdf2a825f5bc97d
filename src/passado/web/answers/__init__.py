"""The shapes of those answers whose results do not give their own."""
