"""Distances, clusters, projections and contrasts."""
