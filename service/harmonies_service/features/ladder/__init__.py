"""Lists of players by rating: the leaderboard, and programs to challenge."""
