"""Exact distances, paths and fields on grid maps."""

from gridbench._native import Map, Octile, Terrain, TerrainToward, Toward, generate

__all__ = ["Map", "Octile", "Terrain", "TerrainToward", "Toward", "generate"]
