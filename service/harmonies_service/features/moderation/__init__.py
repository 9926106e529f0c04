"""Reports, what moderators can do about them, and the log of what they did."""
