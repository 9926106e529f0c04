"""The worker process: a dispatcher that feeds RQ, and the threads in which RQ runs the jobs."""
