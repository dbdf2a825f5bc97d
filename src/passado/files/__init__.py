"""Reading the files that users have: fighters, rosters, encounters and house rules."""
