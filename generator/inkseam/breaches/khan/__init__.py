"""Khan's method from PAN 2017: windows of sentences grow for as long as their features agree."""
