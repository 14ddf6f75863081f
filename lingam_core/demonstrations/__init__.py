"""Small seeded experiments behind the lessons. Each words its `finding` from its own result."""
