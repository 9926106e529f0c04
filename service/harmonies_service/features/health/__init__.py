"""For operators: probes and metrics."""
