"""The daily race: its deal, runs, streaks and boards."""
