"""What all stores share: the connection, the commit, versioned records, keys and backups."""
