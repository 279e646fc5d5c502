"""Networks joined to text on one side and error records on the other, as Thinc models."""
