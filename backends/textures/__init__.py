"""Where images live on the GPU."""
