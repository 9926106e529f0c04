"""The use cases. The API and the workers change games through the same commit path."""
