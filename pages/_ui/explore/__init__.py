"""The parts of the Explore page, below the live panel."""
