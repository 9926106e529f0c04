"""What requests send and answers show, whatever carries them: strict decoding and its messages."""
