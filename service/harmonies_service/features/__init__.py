"""One package for each feature. `installed.py` lists them."""
