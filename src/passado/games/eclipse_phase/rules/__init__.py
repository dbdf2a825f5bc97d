"""The rules, by topic. Each is a plain function that can be checked against the page."""
