"""Competitions: one deal for all, the daily deal, and tournaments that run themselves."""
