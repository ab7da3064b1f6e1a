"""A lane-defence game (`pvz.game`) on a 2D engine (`pvz.core`)."""
