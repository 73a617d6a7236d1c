"""From a template to a PDF, with nothing read that should not be and nothing lost in silence."""
