"""The rules' answers, worked out on demand and kept in numbers."""
