"""Files to take away: graph formats, pictures, a script, a report and a saved analysis."""
