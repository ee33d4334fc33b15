"""What compiled code is written with: kernels, named records, vector lanes and random streams."""
