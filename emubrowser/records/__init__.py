"""A run over many pages: its list, a record for each page, the files that hold them, and the totals."""
