"""Records to the files of a site."""
