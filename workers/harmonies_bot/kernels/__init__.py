"""The compiled core: a second, faster implementation of the rules, and the search over it."""
