"""Translation: gettext catalogues, which of them make up a language, and the saying of words in it."""
