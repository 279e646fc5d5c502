"""From texts to findings: windows, a pass of each network, candidates, calibration. No PyTorch."""
