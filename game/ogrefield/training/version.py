"""Which code trains and tests, so that results from other code are never mixed with its own."""

from ogrefield.sources import source_files
from ogrefield_ai.compiled.entries import version_of

CODE_VERSION = version_of(source_files())
