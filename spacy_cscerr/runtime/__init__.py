"""Stored weights, and running their graphs on a CPU. No PyTorch."""
