"""Decides how little of a frame needs drawing, for any backend: culling, dirty rectangles and layers."""

from pvz.core.planning.costs import Costs
from pvz.core.planning.damage import Patch
from pvz.core.planning.layers import CachedLayer
from pvz.core.planning.layout import Ground, Layout
from pvz.core.planning.planner import Plan, Planner

__all__ = ["CachedLayer", "Costs", "Ground", "Layout", "Patch", "Plan", "Planner"]
