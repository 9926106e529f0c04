"""What requests send and answers show: strict decoding, its messages, and names of types."""
