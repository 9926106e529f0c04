"""What requests about games send, and what each viewer is shown."""
