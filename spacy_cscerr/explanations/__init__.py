"""A category, a severity and a line of explanation for each of the models' findings."""
