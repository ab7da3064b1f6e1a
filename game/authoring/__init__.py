"""Tools for those who write plugins and mods: `pvz plugins new` and `pvz plugins check`."""
