"""The analyser's half in the backends. None of it is imported until it is asked for."""
