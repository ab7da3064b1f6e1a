"""The interface of a level, one piece to a class."""
