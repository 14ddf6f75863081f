"""The frozen types that every part of the library shares."""
