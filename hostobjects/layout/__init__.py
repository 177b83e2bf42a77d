"""What scripts can learn of boxes and visibility, estimated without a layout engine."""
