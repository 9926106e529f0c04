"""What all routes share: the caller, problems, strict decoding, idempotency and limits."""
