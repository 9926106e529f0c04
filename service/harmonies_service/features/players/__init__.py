"""Lasting players."""
