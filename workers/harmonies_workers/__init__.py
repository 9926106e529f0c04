"""A worker: a dispatcher that feeds RQ, and the processes in which RQ runs the jobs."""
