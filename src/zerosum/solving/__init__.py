"""Long computations: building books and databases, and jobs that can be resumed."""
