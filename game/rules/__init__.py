"""The rules kernel: board, clock, damage and inputs. It names no species and draws nothing."""
