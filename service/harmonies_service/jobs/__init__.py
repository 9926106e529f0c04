"""What all background jobs share: their kinds, the due work in Redis, and running one."""
