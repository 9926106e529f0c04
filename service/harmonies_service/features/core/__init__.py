"""The keys and jobs of what all features share."""
