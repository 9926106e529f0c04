"""The worker process: a dispatcher that feeds RQ, and the jobs that RQ runs."""
