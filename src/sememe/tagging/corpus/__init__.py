"""Tagged corpora on disk, as Parquet: indexed, searched, counted and compared."""
