"""The files of the builder's page, and what a published site needs besides."""
