"""How work is run and kept: workers, Dask, the cache and serialisation."""
