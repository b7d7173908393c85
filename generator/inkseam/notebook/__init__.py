"""Results as data frames, and as tables and charts in Jupyter."""
