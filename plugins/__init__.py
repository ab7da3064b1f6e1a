"""The built-in content. Each subpackage is a plugin, loaded like any outsider."""
