"""Pretrain the encoder on correct text, with synthetic errors written into it on every pass."""
