"""Exact distances, paths and fields on a grid map, where moves go four ways and cost 1."""

from gridbench._native import Map, generate

__all__ = ["Map", "generate"]
