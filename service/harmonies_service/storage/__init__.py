"""What all stores share: the connection, the commit, receipts, formats and keys."""
