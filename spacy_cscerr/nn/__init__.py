"""The networks, in PyTorch alone. Sequences are time-major: (steps, batch, ...)."""
