"""The PyTorch side of the default models: their losses, calibration, export and Thinc wrapper."""
