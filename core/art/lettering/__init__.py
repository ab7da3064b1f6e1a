"""From strings to glyphs, by HarfBuzz. It is imported with the first `Text`."""
