"""Says why a frame is slow. `interface` is what programs use, and `probe` what a backend supplies."""
