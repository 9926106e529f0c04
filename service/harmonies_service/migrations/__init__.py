"""All that is known of what earlier releases stored.

`upgrades` converts a record as it is read. `running` converts the rest once, at the start.
"""
