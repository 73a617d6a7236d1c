"""Serves the builder and the party's page for a campaign, to this computer alone."""

from sheetgen.builder.server.connections import serving

__all__ = ["serving"]
