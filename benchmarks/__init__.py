"""Turnhall's benchmarks. README.md says what each figure is."""
