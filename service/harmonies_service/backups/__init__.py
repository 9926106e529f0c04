"""Taking keys out of one Redis, and putting them into another."""
