"""Readers: files as people have them in, Articles out. Each format's library loads on first use."""

from nutgraf.readers.file import Failure
from nutgraf.readers.formats import read
from nutgraf.readers.settings import ReaderSettings
from nutgraf.readers.sources import MissingInput, Source, find_sources

# Raise it whenever the same file would give other Articles.
VERSION = 2

__all__ = ["VERSION", "Failure", "MissingInput", "ReaderSettings", "Source", "find_sources", "read"]
