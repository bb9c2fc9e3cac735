"""Exact distances, paths and fields on grid maps."""

from gridbench._native import Map, Terrain, generate

__all__ = ["Map", "Terrain", "generate"]
