"""One folder for each subject, with its actions and views side by side."""
