"""Who is calling: accounts, their tokens, and the principal that a token stands for."""
