"""Run the components over documents, in batches that span files."""
