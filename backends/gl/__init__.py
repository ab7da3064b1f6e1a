"""Windows, contexts and devices: everything that knows one GL from another."""
