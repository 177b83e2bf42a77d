"""IndexedDB, kept in memory for as long as the page is open. https://w3c.github.io/IndexedDB/"""
