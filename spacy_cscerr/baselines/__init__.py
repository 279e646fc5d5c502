"""The models of the two papers, with their data. Imported only when a config names them."""
