"""Blobs, files and their readers. https://w3c.github.io/FileAPI/"""
